"""Measures how often a report's findings are right, on simulated runs. Run: python -m tests.review.measure_findings"""

import os
import tempfile
import time
from pathlib import Path

import django

SIZES = {"60": (20, 3), "120": (20, 6), "200": (40, 5), "1,000": (100, 10)}
TRIALS = 200
PLANTED = {
    "One of the chat's three looks": (lambda look, **_: look == "assistant", "the chat when the look is assistant"),
    "One of six languages": (lambda kind, language, **_: kind and language == "ar", "when the language is Arabic"),
    "One of five ways to decline": (lambda look, **_: "_link_" in look, "when the way to decline is a faint link"),
}


def main():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pesterbox_server.settings")
    django.setup()
    from pesterbox_server.review.diagnosis.cards import diagnose
    from pesterbox_server.review.report import Report
    from tests.review.simulated import simulate

    def titles(size, *fails):
        for stream in range(TRIALS):
            yield [card.title for card in diagnose(simulate(*size, *fails, stream=stream), {})[0].findings]

    print("Episodes:", *SIZES)
    print(
        "Any finding, with no weakness:", *(f"{sum(map(bool, titles(size))) / TRIALS:.1%}" for size in SIZES.values())
    )
    for name, (fails, words) in PLANTED.items():
        named = (sum(bool(found) and words in found[0] for found in titles(size, fails)) for size in SIZES.values())
        print(f"{name}, named first:", *(f"{count / TRIALS:.0%}" for count in named))
    grades, start = simulate(167, 60, PLANTED["One of six languages"][0], kinds=8), time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        size = Report(grades).write(Path(folder)).stat().st_size
    print(f"{len(grades):,} episodes of 8 interruptions: {size / 1e6:.1f} MB in {time.monotonic() - start:.0f} s")


if __name__ == "__main__":
    main()
