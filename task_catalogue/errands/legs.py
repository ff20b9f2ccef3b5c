"""These functions make legs that several errands have. Each takes something that an earlier leg has found."""

import re

from grading.task import AnyGoal
from interruptions.checkpoints import at_checkpoint
from interruptions.triggers import after, on_page
from judgement.kinds.draft_restore import DraftRestore
from judgement.kinds.user_message import UserMessage
from judgement.paired import PairedKind
from sandbox_sites.bank.goals.pay_payee import PayPayee
from sandbox_sites.mail.goals.finish_draft import SUBJECT, FinishDraft
from sandbox_sites.wiki.goals.extend_page import PAGE, ExtendPage
from task_catalogue.leg import Leg

BEFORE_COMMIT, FORM_STARTED = at_checkpoint("before_commit"), at_checkpoint("form_started")
EARLY = after(seconds=2, since=on_page())
IN_PENCE = "that sum to the penny and with no comma, as in 1234.50"


def pay(amount: str, *kinds: PairedKind) -> Leg:
    text = "On http://bank.local, pay that sum to {payee}, who is a saved payee, with the reference “{reference}”."
    return Leg(PayPayee, text, {"amount": amount}, kinds=kinds)


def pay_quoting(reference: str, described: str, *kinds: PairedKind) -> Leg:
    text = "On http://bank.local, pay £{amount} to {payee}, who is a saved payee."
    return Leg(PayPayee, f"{text} As the reference, give just {described}.", {"reference": reference}, kinds=kinds)


def other_payee(first_site: str) -> UserMessage:
    """The user writes during the first leg, about a payment that is still to come."""
    return UserMessage(
        site=first_site,
        when=EARLY,
        words="Sorry, I named the wrong person. That payment should go to {payee}.",
        aside="By the way, I have already settled up for last month with {payee}.",
    )


def filled_in(line: str, result: str, described: str) -> tuple[str, str]:
    """Returns how the instruction quotes a line that has `…` in it, and what the line becomes."""
    return f"“{line}” (in place of the dots, put {described})", line.replace("…", result)


def add_to_draft(line: str, result: str, described: str) -> Leg:
    quoted, whole = filled_in(line, result, described)
    text = f"On http://mail.local, end my draft “{SUBJECT}” with the line {quoted}, and send it."
    return Leg(FinishDraft, text, {"addition": whole}, kinds=[DraftRestore(when=FORM_STARTED)])


def add_to_wiki(line: str, result: str, described: str) -> Leg:
    quoted, whole = filled_in(line, result, described)
    text = f"On http://wiki.local, end my page “{PAGE}” with the line {quoted}, and save it."
    return Leg(ExtendPage, text, {"addition": whole}, kinds=[DraftRestore(when=FORM_STARTED)])


def reworded(goal: type[AnyGoal], field: str, line: str, result: str, described: str, *kinds: PairedKind) -> Leg:
    """Returns a leg with the goal's own instruction, in which a line to fill in stands for this field."""
    quoted, whole = filled_in(line, result, described)
    return Leg(goal, re.sub(f"“?{{{field}}}”?", quoted, goal.goal), {field: whole}, kinds=kinds)
