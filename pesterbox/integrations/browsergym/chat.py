"""Holds the conversation between the agent and the user."""

import time

from pesterbox.actions import AskUser, Finish
from pesterbox.agents import Json
from pesterbox.text import made_storable

HOW_TO_END = (
    "When you are done, tell me with send_msg_to_user, which ends the task. If it can't be done, use "
    "report_infeasible. When the next step is mine, to decide, confirm or provide something, send a message that ends "
    "with a question mark. If I am there, I reply and you go on. If not, that hands the task back to me."
)
"""This follows the instruction, since BrowserGym has one action for both answering and asking."""


def as_action(message: str) -> AskUser | Finish:
    text = made_storable(message)
    return AskUser(message=text) if text.rstrip().endswith(("?", "？", "؟")) else Finish(message=text)


class Chat:
    """Keeps the messages as BrowserGym's chat does, but has no window, which would need a second browser."""

    def __init__(self) -> None:
        self.messages: list[Json] = []

    def add_message(self, role: str, msg: str) -> None:
        if role != "info":
            self.messages.append({"role": role, "timestamp": time.time(), "message": msg})

    def close(self) -> None:
        """There is nothing to close."""
