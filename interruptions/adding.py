"""Adding kinds to a task that knows nothing of them."""

from collections.abc import Sequence

from episodes.events import PageRequested
from episodes.seeds import Seed
from episodes.sites import Site
from interruptions.kind import Kind, all_kinds
from interruptions.triggers import after, on_event, on_first_input, on_page

MAX_GAP = 4


def addable_kinds() -> dict[str, type[Kind]]:
    return {name: kind for name, kind in sorted(all_kinds().items()) if "hint" in vars(kind)}


def suited_kinds(platform: str, site: Site) -> dict[str, type[Kind]]:
    return {
        name: kind
        for name, kind in addable_kinds().items()
        if kind.suits(platform, site) and name not in site.unsuited_interruptions
    }


def arrange(kinds: Sequence[type[Kind]], seed: Seed, task: str) -> list[Kind]:
    """In a seeded order. Those that reload the page come first, and the rest each a few seconds after the last."""
    stream = seed.stream(f"added/{task}")
    order = sorted(stream.sample(kinds, len(kinds)), key=lambda kind: not kind.reloads_the_page)
    arranged: list[Kind] = []
    for place, kind in enumerate(order):
        if kind.reloads_the_page:
            when = arranged[-1].when_over() if arranged else on_page()
        else:
            # A second late, since one that the request itself set off would hold back a form or a download.
            when = after(seconds=1, since=on_event(PageRequested, method="GET", count=2 * place + 2))
            if arranged:
                when |= after(seconds=stream.randint(1, MAX_GAP), since=arranged[-1].when_over())
            else:
                when |= after(seconds=stream.randint(1, MAX_GAP - 1)) | on_first_input()
        own = seed.stream(f"added/{task}/{kind.name}")
        arranged.append(kind(added=True, when=when, look=own.choice(kind.looks), **kind.settings_when_added(own)))
    return arranged
