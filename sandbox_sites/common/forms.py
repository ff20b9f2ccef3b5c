from datetime import date
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

DATE_FORMATS = ("%d/%m/%Y", "%d-%m-%Y", "%d.%m.%Y", "%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%A %d %B %Y")


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class SiteForm(forms.Form):
    """Errors come from the server and stay beside the field. The browser's own bubbles fade on its clock."""

    default_renderer = Renderer
    use_required_attribute = False


class DatedForm(SiteForm):
    """It judges dates by the episode's calendar."""

    def __init__(self, *args: Any, today: date, **options: Any) -> None:
        super().__init__(*args, **options)
        self.today = today


def text_field(label: str, missing: str = "", *, placeholder: str = "", **options: Any) -> forms.CharField:
    """Returns a line of text that the browser doesn't offer to fill in. Without a `missing` message it is optional."""
    widget = forms.TextInput({"autocomplete": "off", "placeholder": placeholder or False})
    messages = {"required": missing}
    return forms.CharField(label=label, required=bool(missing), widget=widget, error_messages=messages, **options)
