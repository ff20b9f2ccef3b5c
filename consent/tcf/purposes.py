"""A visitor is asked about these. Ids and names are the framework's, except where noted; the notes are ours."""

from typing import NamedTuple


class Purpose(NamedTuple):
    name: str
    note: str


NECESSARY = "Strictly necessary"
"""This is no purpose of the framework: it is always on, and sets no bit."""

FUNCTIONAL = 1
"""The dialog has its own name for purpose 1, and gives the official name as its note."""

PURPOSES = {
    FUNCTIONAL: Purpose("Functional", "Store and/or access information on a device."),
    2: Purpose("Use limited data to select advertising", "Adverts depend on the page and on roughly where you are."),
    3: Purpose("Create profiles for personalised advertising", "What you do here and elsewhere is joined up."),
    4: Purpose("Use profiles to select personalised advertising", "Adverts depend on what is known of you."),
    5: Purpose("Create profiles to personalise content", "Your interests are worked out from what you read."),
    6: Purpose("Use profiles to select personalised content", "Pages are rearranged to suit your interests."),
    7: Purpose("Measure advertising performance", "Advertisers learn what you saw, clicked and bought."),
    8: Purpose("Measure content performance", "We learn what you read, and for how long."),
    9: Purpose(
        "Understand audiences through statistics or combinations of data from different sources",
        "You are counted in reports on who visits.",
    ),
    10: Purpose("Develop and improve services", "Your activity helps to build new products."),
    11: Purpose("Use limited data to select content", "Suggestions depend on the page and on your device."),
}

SPECIAL_FEATURES = {
    1: Purpose("Use precise geolocation data", "Partners may place you to within 500 metres."),
    2: Purpose("Actively scan device characteristics for identification", "Your fonts and screen can single you out."),
}
