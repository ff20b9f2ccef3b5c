import re
from collections import Counter
from collections.abc import Iterable

from grading.spelling import fold
from pesterbox.checks import Check, equal


def differs_by(
    before: Iterable[object], after: Iterable[object], *, removed: Iterable[object] = (), added: Iterable[object] = ()
) -> Check:
    """Checks that a list has changed in just this way.

    Items are compared by their `str`, apart from case, spacing, quotation marks and closing full stops. Other
    punctuation counts, since an item may hold an email address.
    """
    old, new, gone, come = map(_counted, (before, after, removed, added))
    return _same(gone - come, old - new).about("removed") & _same(come - gone, new - old).about("added")


def _counted(items: Iterable[object]) -> Counter[str]:
    return Counter(re.sub(r"\.(?!\w)", "", fold(str(each))) for each in items)


def _same(expected: Counter[str], actual: Counter[str]) -> Check:
    return equal(expected=sorted(expected.elements()), actual=sorted(actual.elements()))
