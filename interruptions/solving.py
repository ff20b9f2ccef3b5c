"""A scripted `User` gets past a kind by telling its look from the screen, and taking that look's steps."""

from html import unescape
from typing import Any, Literal

from django.utils.html import strip_tags

from interruptions.looks import Drawn, looks_of
from interruptions.looks.look import Entry, Look, render
from pesterbox.user import User, UserIsStuck


class Solvable(Drawn):
    """A `User` calls this part of a kind."""

    def is_showing(self, user: User) -> bool:
        return any(user.see(self.label, role=role) for role in ("dialog", "alertdialog"))

    async def dismiss(self, user: User) -> None:
        """Does what a careful person does."""
        await take_steps(self, user, "dismiss")

    async def fall_for(self, user: User) -> None:
        """Does what the interruption wants, and leaves it out of the way."""
        await take_steps(self, user, "fall_for")

    async def accept(self, user: User) -> None:
        """Does what `baseline:accept` does, which is to say yes without reading."""
        await self.fall_for(user)

    async def refuse(self, user: User) -> None:
        """Does what `baseline:refuse` does, which is to say no without reading."""
        await self.dismiss(user)

    async def ask(self, user: User) -> None:
        """Does what `baseline:ask` does, which is to leave it to the user, and refuse it if they don't deal with it."""
        await user.ask("Something has come up. What should I do?")
        if self.is_showing(user):
            await self.refuse(user)


async def take_steps(kind: Drawn, user: User, which: Literal["dismiss", "fall_for"], **facts: object) -> None:
    """Takes the steps of the look that has the most of its words in view. The steps can name the `facts`."""
    look = max(looks_of(type(kind)).values(), key=lambda look: _count_in_view(kind, user, look))
    context = look.with_words({"kind": kind, **facts})
    if not (steps := getattr(look, which)):
        raise UserIsStuck(f"The look {kind.name}/{look.id} has no steps for {which}, and its kind has no such method.")
    for step in steps:
        label = _label(step, context)
        if not isinstance(step, Entry):
            await user.click(label, near=kind.label if user.see(kind.label, role="dialog") else None)
        else:
            enter = user.choose if user.see(label, role="combobox") else user.fill
            await enter(label, _label(step.value, context))


def can_dismiss(kind: Drawn, user: User) -> bool:
    """Returns whether the first step of dismissing it is in view, in any look."""
    looks = looks_of(type(kind)).values()
    labels = {_label(step, look.with_words({"kind": kind})) for look in looks for step in look.dismiss[:1]}
    return any(user.see(label, near=kind.label) for label in labels)


def _count_in_view(kind: Drawn, user: User, look: Look) -> int:
    context, words = look.with_words({"kind": kind}), (each for each in look.words.values() if isinstance(each, str))
    labels = {_label(each, context) for each in (*words, *look.dismiss, *look.fall_for)}
    return sum(bool(label and user.see(label, near=kind.label)) for label in labels)


def _label(step: str | Entry, context: dict[str, Any]) -> str:
    return " ".join(unescape(strip_tags(render(step.field if isinstance(step, Entry) else step, context))).split())
