from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html

register = template.Library()


@register.filter
def meter(score: float | None) -> str:
    if score is None:
        return "–"
    return format_html('<span class="meter" style="--share: {0}">{0}</span>', f"{score:.2f}")


@register.filter
def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


@register.filter
def static_if_present(path: str) -> str:
    return static(path) if finders.find(path) else ""


@register.filter
def task_picture(task_id: str) -> str:
    return static_if_present(f"review/tasks/{task_id}.webp")
