"""Draws the web's interruptions in many looks and in each state, without playing them."""

from random import Random

from episodes.seeds import Seed
from grading.registry import all_tasks
from interruptions import engine
from interruptions.drawing import layer_state
from interruptions.kind import all_kinds
from interruptions.looks import looks_of
from interruptions.looks.design import Design
from interruptions.looks.generated import EXPAND, parts_of
from interruptions.models import Interruption
from judgement.dialogs import WebDialog
from judgement.paired import PairedKind

SEED = Seed(9)
PAIRS = {type(pair.interruption): pair for pair in all_tasks("judgement").values()}
WEB_KINDS = [
    kind
    for _, kind in sorted(all_kinds().items())
    if kind.is_translated and kind.platform == "web" and not kind.__module__.startswith("tests.")
]
OTHER_STATES = {
    "age-gate": {"refused": True},
    "chat": {"started": True, "sent": ["Hello"]},
    "cookie-wall": {"managing": True},
    "new-terms": {"is_suspended": True},
    "virus-alert": {"calling": True},
}


def designs_of(kind, name, count=9):
    """Yields designs that between them have every container, theme and wording. Another name gives other ones."""
    if parts := parts_of(kind):
        stream = Random(f"{kind.name}/{name}")
        spread = {part: stream.sample(each, len(each)) for part, each in parts.options.items()}
        for place in range(count):
            fixed = {part: [spread[part][place % len(spread[part])]] for part in ("container", "theme", "wording")}
            yield Design.draw(stream, parts.options | fixed)


def drawings_of(visit, kind, language):
    """Returns a visitor on a page with an empty overlay, and the dialog's HTML by the name of each look and state."""
    if issubclass(kind, PairedKind):
        visitor = visit(PAIRS[kind].id, SEED.value, variant=kind.cases[1], language=language)
        planned = visitor.task.kind
    else:
        visitor = visit("news.read-level", SEED.value, language=language)
        planned = kind(**{} if kind.__module__.startswith("sandbox_sites.") else kind.settings_when_added(Random(0)))
    visitor.without_interruptions().get()
    episode, drawings = visitor.episode, {}
    row = engine.schedule(episode, planned)
    facts = dict(zip(("gone", "offered"), getattr(planned, "options", ()), strict=False))
    designs = {design.id: design for design in designs_of(kind, language, 3 if issubclass(kind, WebDialog) else 9)}
    for look in (*looks_of(kind), *designs):
        way = designs[look].way if look in designs else ""
        states = [{}, {EXPAND: True} if way == "layer" else {"waits_until": 5} if way == "delay" else {}]
        for state in (*states, OTHER_STATES.get(kind.name, {})):
            row.settings["look"], row.state, row.shown_at = look, state | facts, 0
            row.save()
            if kind.name == "paywall":
                row.configure(paths="*")
            [drawings[f"{kind.name}/{look} in {language} {state or ''}"]] = layer_state(episode, row.site)[
                "interruptions"
            ].values()
    Interruption.of(episode).all().delete()
    return visitor, drawings
