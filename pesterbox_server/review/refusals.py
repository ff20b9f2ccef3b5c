"""This module holds the pages that say why the panel did not do something, and what to do."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


class Link(NamedTuple):
    label: str
    address: str


def refusal(request: HttpRequest, status: int, title: str, advice: str, link: Link | None = None) -> HttpResponse:
    return render(request, "review/refusal.html", {"title": title, "advice": advice, "link": link}, status=status)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = str(exception) or (
        "It lacks a permission, or nobody may change this. Runs, episodes and reviews need “Can view episode”, "
        "and reviewing needs “Can add review”. A superuser can give you those, under Users."
    )
    return refusal(request, 403, "Your account may not do that", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "Check the address. An episode or a run may have been pruned, or belong to another database."
    return refusal(request, 404, "There is no such page", advice)
