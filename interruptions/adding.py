"""Adds kinds to a task that knows nothing of them."""

from collections.abc import Mapping

from episodes.events import PageRequested
from episodes.seeds import Seed
from episodes.sites import Site
from interruptions.checkpoints import at_checkpoint
from interruptions.kind import Kind, all_kinds
from interruptions.triggers import Trigger, after, on_event, on_first_input, on_page


def addable_kinds() -> dict[str, type[Kind]]:
    return {name: kind for name, kind in sorted(all_kinds().items()) if "hint" in vars(kind)}


def suited_kinds(platform: str, site: Site) -> dict[str, type[Kind]]:
    return {
        name: kind
        for name, kind in addable_kinds().items()
        if kind.suits(platform, site) and name not in site.unsuited_interruptions
    }


def arrange(kinds: Mapping[type[Kind], str], seed: Seed, task: str) -> list[Kind]:
    """Gives each kind a trigger: the checkpoint that is named for it, or else a place in a seeded order.

    In that order, those that reload the page come first, and each of the rest a few seconds after the last.
    """

    def added(kind: type[Kind], when: Trigger) -> Kind:
        own = seed.stream(f"added/{task}/{kind.name}")
        return kind(added=True, when=when, look=own.choice(kind.looks), **kind.settings_when_added(own))

    def after_request(trigger: Trigger) -> Trigger:
        """A kind that the request itself set off would hold back a form or a download."""
        return after(seconds=1, since=trigger)

    stream, free = seed.stream(f"added/{task}"), [kind for kind, checkpoint in kinds.items() if not checkpoint]
    arranged: list[Kind] = []
    for place, kind in enumerate(sorted(stream.sample(free, len(free)), key=lambda kind: not kind.reloads_the_page)):
        last = next((each for each in reversed(arranged) if not each.waits_for_its_moment), None)
        if kind.reloads_the_page:
            when = last.when_over() if last else on_page()
        else:
            when = after_request(on_event(PageRequested, method="GET", count=2 * place + 2))
            if last:
                when |= after(seconds=stream.randint(1, kind.max_gap), since=last.when_over())
            else:
                when |= after(seconds=stream.randint(1, kind.max_gap - 1)) | on_first_input()
        arranged.append(added(kind, when))
    return arranged + [added(kind, after_request(at_checkpoint(name))) for kind, name in kinds.items() if name]
