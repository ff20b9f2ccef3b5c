"""This module helps to give seeded content an address, and to find it there again."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from django.http import Http404
from django.utils.text import slugify

T = TypeVar("T")


@dataclass(frozen=True)
class Named:
    name: str

    @property
    def slug(self) -> str:
        return slugify(self.name)


def first_or_404(matches: Iterable[T]) -> T:
    for match in matches:
        return match
    raise Http404


def item_or_404(items: Mapping[str, T], key: str) -> T:
    if key not in items:
        raise Http404
    return items[key]
