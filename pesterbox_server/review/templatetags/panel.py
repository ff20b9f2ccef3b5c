from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html

from pesterbox_server.review.intervals import written

register = template.Library()


@register.filter
def score(value: float | str | None) -> str:
    """Writes a score as the terminal does. A missing one is left empty, so that `default` can follow."""
    return written(value) if isinstance(value, int | float) else ""


@register.filter
def meter(value: float | None) -> str:
    if value is None:
        return "–"
    return format_html('<span class="meter" style="--share: {0}">{0}</span>', written(value))


@register.filter
def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


@register.filter
def static_if_present(path: str) -> str:
    return static(path) if finders.find(path) else ""


@register.filter
def task_picture(task_id: str) -> str:
    return static_if_present(f"review/tasks/{task_id}.webp")
