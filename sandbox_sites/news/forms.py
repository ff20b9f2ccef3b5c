from django import forms

from sandbox_sites.common.forms import SiteForm, text_field


class LetterForm(SiteForm):
    text = forms.CharField(
        label="Your letter",
        max_length=1500,
        widget=forms.Textarea({"rows": 5}),
        error_messages={"required": "Write your letter."},
    )
    name = text_field("Your name", "We don’t print unsigned letters.", max_length=80)
    town = text_field("Your town", "Tell us where you are writing from.", max_length=80)
