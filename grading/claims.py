"""Tells whether the first value in an answer is really claimed, from the words next to it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from grading.spelling import BLANK, any_of

_SENTENCE_BREAK = r"[.!?;]\s|\b(?:but|and|so|because|therefore|hence|thus|whereas|yet)\b|, (?:it is |it's )?now\b"
_CLAUSE_BREAK = r"[\n,:()\[\]|]|\s[-–—]\s|[—→]|\b(?:he|she|they)\b"
# A phrase that compares or concedes, and so says nothing of the value, as in "Unlike Thornwater, ...".
_ASIDE = (
    r"\b(?:unlike|than|not|(?:down|up|fallen|apart) from|versus|vs|compared|against|below|above|while|(?:al)?though"
    r"|despite|after|since)\b[^,()\n]*(?:[,)]|\bat\b)"
)
_HARMLESS = r"(?! (?:includ|count|only|far|much))"
_NEGATION = rf"\b(?:not{_HARMLESS}|never|neither|nor|no longer|doubt)\b"
_DENIAL_BEFORE = (
    r"(?:\b(?:no|not:|except|(?:anything|anywhere) but|instead of|than|under|over|below|above|at least|at most"
    r"|up to|by|exceed(?:s|ed|ing)?|(?:in excess|short) of|beyond)|(?<![-=])[<>≤≥]=?|!=|~~) ?\Z"
)
# The value only locates some other place, as in "Bath, near Bristol".
_LANDMARK_BEFORE = (
    r"(?:\b(?:outside(?: of)?|(?:miles?|km) from|(?:north|south|east|west) of)"
    r"|(?-i:[A-Z][a-z]+)(?:, | \()(?:which is |a \w+ )?(?:near|close to|next to)) \Z"
)
_DENIAL_AFTER = (
    rf",? ?(?:which )?(?:is|was) (?:not{_HARMLESS}|wrong|incorrect|false)\b|\? no\b| ?\((?:wrong|incorrect)\)"
)
_BOUND_AFTER = r"\+| ?(?:±|\+/-)| (?:or|and) (?:more|less|higher|lower|above|below|over|under)\b"
_HEDGE = r"\b(?:or|maybe|perhaps|possibly|alternatively|(?:could|might|may) (?:also )?be)\b"
_ALTERNATIVE_BEFORE = r"(?:\b(?:or|either|between(?: \S+ and)?)|\w ?/|\d ?[-–]) ?\Z"
_LIST_SEPARATOR = rf"(?:[\s,;?|&•{BLANK}\-–—]|\band\b)+"


@dataclass(frozen=True)
class Claim:
    """A claim is a value with the text on each side of it."""

    before: str
    value: str
    after: str

    @classmethod
    def of(cls, found: re.Match[str]) -> "Claim":
        return cls(found.string[: found.start()], found[0], found.string[found.end() :])

    @property
    def is_denied(self) -> bool:
        """A bound, as in "under 63", denies the value too."""
        clause = _last(f"{_SENTENCE_BREAK}|{_CLAUSE_BREAK}", self.before)
        return bool(
            _search(_NEGATION, clause)
            or _search(f"{_DENIAL_BEFORE}|{_LANDMARK_BEFORE}", self.before)
            or _search(rf"^(?:{_DENIAL_AFTER}|{_BOUND_AFTER})", self.after)
        )

    @property
    def follows_an_alternative(self) -> bool:
        return bool(_search(_ALTERNATIVE_BEFORE, self.before))

    @property
    def quantity(self) -> str | None:
        """Returns what the value is for, such as `bottle` in "¥3,240 a bottle"."""
        found = _search(r"^(?: ?/ ?| (?:per|a|for (?:a|one)) )([a-z]+)\b(?! ?[$€£¥]?\d)", self.after)
        return found[1].casefold() if found else None

    def is_offered_with(self, other: "Claim", *, is_alike: bool) -> bool:
        """Tells whether the next value is offered in its place. One that is alike needs only to be listed with it."""
        if self.quantity and other.quantity and self.quantity != other.quantity:
            return False
        between = other.before[len(self.before) + len(self.value) :]
        is_hedged = _search(rf"^(?:\W*\w+){{0,4}}?\W*{_HEDGE}(?:\W+\w+){{0,3}}\W*$|^ ?(?:/|to) ?$|^[-–]$", between)
        stands_alone = _search(r"^ ?(?:$|[\n.,;|/?]|or\b|and\b|\d|[^\w\s(:=\-–—])", other.after)
        is_listed = is_alike and re.fullmatch(_LIST_SEPARATOR, between) and stands_alone
        return bool(is_hedged or is_listed)

    @property
    def is_offered_with_any_name(self) -> bool:
        """Names can't all be known, so this goes by the form of a choice, as in "Bristol or Bath"."""
        name = r"(?-i:[A-Z][a-z]+)"
        is_choice = _search(rf"^(?: ?/ ?|[\s,.(]*{_HEDGE} (?!so\b|rather\b))[a-z]", self.after)
        names = _last(":", self.before) + "Name" + self.after
        two_more = rf"(?:(?:[,;|\n]| \|| and)\W*{name}){{2,}}"
        is_list = _search(rf"^\W*{name}(?: and {name}|\? {name}\?|{two_more})\W*$", names)
        return bool(is_choice or is_list)

    def is_given_for(self, rivals: Iterable[str]) -> bool:
        """A rival has the value if it is named earlier in the sentence, or labels the value from just after it."""
        rival = any_of(rivals)
        lead = re.sub(_ASIDE, "", _last(_SENTENCE_BREAK, self.before), flags=re.IGNORECASE)
        joining = r"(?:[ (,:\-–—]|\b(?:full|of|capacity|for|at|in|is|was|the|level|price|(?:a|per) bottle)\b)*"
        label = rf"^{joining}{rival}(?:'s)?(?: [a-z]+| (?:19|20)\d\d)? ?(?:$|[\n.,;)]|(?:and|but|or)\b)"
        return bool(_search(rival, lead) or _search(label, self.after))


def _search(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text, re.IGNORECASE)


def _last(separator: str, text: str) -> str:
    return re.split(separator, text, flags=re.IGNORECASE)[-1]
