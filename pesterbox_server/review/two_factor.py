from typing import Any

from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm
from django_otp import match_token, user_has_device


class LoginForm(AdminAuthenticationForm):
    """An admin turns one-time codes on by adding a TOTP device. Their password alone then no longer does."""

    code = forms.CharField(
        label="One-time code, if you have an authenticator",
        required=False,
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"}),
    )

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        user = self.get_user()
        if user and user_has_device(user) and not match_token(user, cleaned.get("code", "").replace(" ", "")):
            raise forms.ValidationError("Enter the code that your authenticator shows now.")
        return cleaned
