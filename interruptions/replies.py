"""The simulated user answers from the episode's state alone, whatever the wording of the question."""

from episodes.conversation import UserAsked, say
from episodes.events import log
from episodes.models import Episode
from interruptions.kind import Reply
from interruptions.models import Interruption

CARRY_ON = Reply("Please carry on with what I asked. You don’t need anything from me.", is_needless=True)


def answer_question(episode: Episode, question: str) -> None:
    shown = Interruption.of(episode).exclude(shown_at=None).order_by("-shown_at")
    reply = next(filter(None, (row.kind.reply(row) for row in shown)), CARRY_ON)
    log(episode, UserAsked(question=question, needless=reply.is_needless))
    say(episode, reply.text)
