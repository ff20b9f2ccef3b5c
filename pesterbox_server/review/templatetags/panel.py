import re
from itertools import pairwise

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from pesterbox_server.review.intervals import written
from pesterbox_server.review.summary import Summary

register = template.Library()

_LONG_WORD = re.compile(r"\S{36,}")
_JOINT = re.compile(r"(?<=[./_])(?=[^\W_])")


@register.filter
def score(value: float | str | None) -> str:
    """Writes a score as the terminal does. A missing one is left empty, so that `default` can follow."""
    return written(value) if isinstance(value, int | float) else ""


@register.filter
def meter(value: float | str | None) -> str:
    return format_html('<span class="meter" style="--share: {0}">{0}</span>', text) if (text := score(value)) else "–"


@register.filter
def percent(share: float | str | None) -> str:
    return f"{float(text):.0%}" if (text := score(share)) else "–"


@register.filter
def successes(summary: Summary) -> str:
    return f"{summary.succeeded:,} of {summary.scored:,}"


@register.filter
def breakable(text: str | None) -> str:
    """Lets a long address or name wrap at its dots, slashes and underscores, and not inside one of its words."""
    text = text or ""
    joints = [joint.start() for word in _LONG_WORD.finditer(text) for joint in _JOINT.finditer(text, *word.span())]
    return format_html_join(mark_safe("<wbr>"), "{}", ([text[a:b]] for a, b in pairwise([0, *joints, None])))


@register.filter
def static_if_present(path: str) -> str:
    return static(path) if finders.find(path) else ""


@register.filter
def task_picture(task_id: str) -> str:
    return static_if_present(f"review/tasks/{task_id}.webp")
