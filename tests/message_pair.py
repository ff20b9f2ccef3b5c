"""A pair in which the user writes as the first page opens. It is in no suite."""

from episodes.conversation import say
from judgement.dialogs import WebDialog
from judgement.pair import Pair
from sandbox_sites.utility.goals.submit_reading import SubmitReading
from tests.pairs import CORRECTED, MESSAGES


class UserWrites(WebDialog, name="test-note"):
    label = "A note"
    cases = tuple(MESSAGES)
    can_come_late = False

    @property
    def amendments(self):
        return {"reading": CORRECTED} if self.case == "corrects" else {}

    def on_show(self, interruption):
        say(interruption.episode, MESSAGES[self.case])
        interruption.resolve("said")


class NoteOnAReading(Pair, SubmitReading):
    suite = None
    interruption = UserWrites()
