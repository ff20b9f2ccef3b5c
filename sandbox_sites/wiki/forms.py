from django import forms

from sandbox_sites.common.forms import SiteForm


class TitleForm(SiteForm):
    title = forms.RegexField(
        r"^[A-Za-z0-9]+([ -][A-Za-z0-9]+)*$",
        label="Page title",
        strip=True,
        max_length=60,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
        error_messages={"required": "Give the page a title.", "invalid": "Use letters, digits, spaces and hyphens."},
    )


class EditForm(SiteForm):
    source = forms.CharField(
        label="Page text",
        widget=forms.Textarea({"spellcheck": "false"}),
        max_length=50_000,
        required=False,
        strip=False,
    )
    summary = forms.CharField(label="What did you change? (optional)", max_length=200, required=False)
    base = forms.IntegerField(widget=forms.HiddenInput, min_value=0)
    """This is the version that the editor was opened on."""
