from collections.abc import Iterable
from typing import Any

from django import forms

from sandbox_sites.common.forms import SiteForm


def _name_field() -> forms.CharField:
    return forms.CharField(
        label="File name",
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
        error_messages={"required": "Give the file a name, such as notes.txt."},
    )


class EditForm(SiteForm):
    text = forms.CharField(
        label="Contents", widget=forms.Textarea({"spellcheck": "false"}), required=False, strip=False
    )

    def content(self) -> bytes:
        return str(self.cleaned_data["text"]).replace("\r\n", "\n").encode()


class NewFileForm(EditForm):
    name = _name_field()
    field_order = ["name", "text"]


class MoveForm(SiteForm):
    name = _name_field()

    def __init__(self, *args: Any, folders: Iterable[str], **options: Any) -> None:
        super().__init__(*args, **options)
        choices = [(each, each or "Workspace") for each in folders]
        self.fields["folder"] = forms.ChoiceField(choices=choices, required=False)

    def path(self) -> str:
        return "/".join(filter(None, (self.cleaned_data["folder"], self.cleaned_data["name"])))
