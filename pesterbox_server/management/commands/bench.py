import asyncio
import json
import sys
from argparse import ArgumentTypeError
from dataclasses import asdict
from typing import Any

from django.core.management import CommandParser

from pesterbox_server.benchmark import peer
from pesterbox_server.benchmark.measuring import Figure, hardware
from pesterbox_server.benchmark.parts import PARTS, Figures
from pesterbox_server.management.base import TaskCommand


def share(text: str) -> float:
    if not 0 < float(text) <= 1:
        raise ArgumentTypeError(f"{text!r} is not above 0 and at most 1")
    return float(text)


class Command(TaskCommand):
    help = "Measures speed and memory, on a database of its own. Leave the machine otherwise idle."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--only", action="append", choices=PARTS, help="this part; it can be given again")
        parser.add_argument("--scale", type=share, default=1, help="shrinks every count, such as by 0.1 (default: 1)")
        parser.add_argument("--browsergym", metavar="PYTHON", help="a Python that has BrowserGym, to measure that too")
        parser.add_argument("--json", dest="as_json", action="store_true", help="print the figures as JSON")

    def handle(self, *, only: list[str] | None, scale: float, browsergym: str | None, as_json: bool, **_: Any) -> None:
        parts = [PARTS[name](scale) for name in only or PARTS]
        if browsergym:
            peer.require_browsergym(browsergym)
            parts.insert(0, peer.browsergym(browsergym))
        log = sys.stderr if as_json else sys.stdout
        print(hardware(), file=log, flush=True)
        figures: list[Figure] = []

        async def measure(part: Figures) -> None:
            async for figure in part:
                figures.append(figure)
                print(f"{figure.name:<72}{figure.value:>7.0f} {figure.unit}", file=log, flush=True)

        for part in parts:
            asyncio.run(measure(part))
        if as_json:
            print(json.dumps({"hardware": hardware(), "figures": [*map(asdict, figures)]}, indent=2))
