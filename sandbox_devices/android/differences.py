from collections import Counter
from collections.abc import Iterable

from pesterbox.checks import Check, equal


def differs_by(
    before: Iterable[object], after: Iterable[object], *, removed: Iterable[object] = (), added: Iterable[object] = ()
) -> Check:
    """Checks that a list has changed in just this way. Items are compared by their `str`, in any case and spacing."""
    old, new, gone, come = map(_counted, (before, after, removed, added))
    return _same(gone - come, old - new).about("removed") & _same(come - gone, new - old).about("added")


def _counted(items: Iterable[object]) -> Counter[str]:
    return Counter(" ".join(str(each).casefold().split()) for each in items)


def _same(expected: Counter[str], actual: Counter[str]) -> Check:
    return equal(expected=sorted(expected.elements()), actual=sorted(actual.elements()))
