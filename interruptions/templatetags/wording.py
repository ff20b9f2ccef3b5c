from django import template

from interruptions.looks import Drawn
from interruptions.looks.look import render

register = template.Library()


@register.simple_tag(takes_context=True)
def gettext(context: template.Context, message: str) -> str:
    """Translates a message into the language of `kind`, and then renders it, as a look's words are."""
    return render(context["kind"].gettext(message), context.flatten())  # type: ignore[arg-type]


@register.filter
def translated(text: str, kind: Drawn) -> str:
    """Translates a fact, such as an offer's name. Unlike a message, it stays plain text."""
    return kind.gettext(text)
