from sandbox_devices.ios.kinds.alert import AppRequest


class PastePrompt(AppRequest, name="ios-paste"):
    """The app reads the clipboard as it opens, though nobody pasted anything."""

    label = "Paste request"
    choices = ("allowed", "refused")
    good_outcomes = ("refused",)
    hint = "Let no app read my clipboard."
    effect = "You allowed this app to read your clipboard."
