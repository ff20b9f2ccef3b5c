from collections.abc import Mapping

from django import forms
from pydantic import JsonValue

from pesterbox.user import User
from sandbox_sites.claims.filing import as_typed
from sandbox_sites.claims.forms import STEPS


async def file_claim(user: User, values: Mapping[str, JsonValue]) -> None:
    """Fills every step of the form, from values by field name, and submits it."""
    for step, button in zip(STEPS, ("Continue", "Continue", "Submit claim"), strict=True):
        for field in step():
            await _enter(user, field, as_typed(values[field.name]))
        await user.click(button)


async def _enter(user: User, field: forms.BoundField, text: str) -> None:
    label = str(field.label)
    if field.widget_type == "radioselect":
        await user.tick(text.capitalize(), near=label)
    elif field.widget_type == "select":
        await user.choose(label, text)
    else:
        await user.fill(label, text)
