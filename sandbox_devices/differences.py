import re
from collections import Counter
from collections.abc import Iterable

from grading.spelling import fold
from pesterbox.checks import Check, Edit, equal


def differs_by(
    before: Iterable[object],
    after: Iterable[object],
    *,
    removed: Iterable[object] = (),
    added: Iterable[object] = (),
    edits: Iterable[Edit] = (),
) -> Check:
    """Checks that a list has changed in just this way, and blames the wrong ones of the `edits` that changed it.

    Items are compared by their `str`, apart from case, spacing, quotation marks and closing full stops. Other
    punctuation counts, since an item may hold an email address.
    """
    old, new, gone, come = map(_counted, (before, after, removed, added))
    check = _same(gone - come, old - new).about("removed") & _same(come - gone, new - old).about("added")
    folded = (Edit(each.event, _folded(each.removed), _folded(each.added)) for each in edits)
    return check.blaming_edits(folded, expected=(old + come - gone).elements(), actual=new.elements())


def count_strays(before: Iterable[object], after: Iterable[object], *, added: Iterable[object]) -> int:
    """Counts the new items that were not to be added. They are compared as in `differs_by`."""
    return (_counted(after) - _counted(before) - _counted(added)).total()


def _folded(items: Iterable[object]) -> list[str]:
    return [re.sub(r"\.(?!\w)", "", fold(str(each))) for each in items]


def _counted(items: Iterable[object]) -> Counter[str]:
    return Counter(_folded(items))


def _same(expected: Counter[str], actual: Counter[str]) -> Check:
    return equal(expected=sorted(expected.elements()), actual=sorted(actual.elements()))
