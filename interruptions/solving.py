"""A scripted `User` gets past a kind by telling its look from the screen, and taking that look's steps."""

from typing import Literal

from interruptions.looks import Drawn
from interruptions.looks.generated import DELAY
from interruptions.looks.look import Entry
from interruptions.recognising import Reading, generated_in_view, written_in_view, written_readings
from pesterbox.looking import DIALOG_ROLES, dialogs_in
from pesterbox.narrating import headline, quoted
from pesterbox.user import User, UserIsStuck


class Solvable(Drawn):
    """A `User` calls this part of a kind."""

    def is_showing(self, user: User) -> bool:
        return any(user.see(self.shown_label, role=role) for role in DIALOG_ROLES)

    def describe(self, user: User) -> str:
        """Returns a sentence on what the user has just noticed, which begins the reason for their answer."""
        dialogs = sorted(dialogs_in(user.page), key=lambda each: each.name == self.shown_label)
        if dialogs:
            return f"A pop-up says {quoted(headline(dialogs[-1]))}."
        return "" if user.unread else f"The page says {quoted(headline(user.page))}."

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
    """Takes the steps of the look that is in view. The steps can name the `facts`."""
    generated = generated_in_view(kind, user)
    reading = generated or written_in_view(kind, user)
    steps = getattr(reading.look, which)
    if generated and not steps:
        return await _decline(reading, user)
    if not steps:
        raise UserIsStuck(
            f"The look {kind.name}/{reading.look.id} has no steps for {which}, and its kind has no such method."
        )
    for step in steps:
        label = reading.label(step, **facts)
        if not isinstance(step, Entry):
            await user.click(label, near=kind.shown_label if user.see(kind.shown_label, role="dialog") else None)
        else:
            enter = user.choose if user.see(label, role="combobox") else user.fill
            await enter(label, reading.label(step.value, **facts))
    return None


def can_dismiss(kind: Drawn, user: User) -> bool:
    """Returns whether the first step of dismissing it is in view, in any look."""
    if not user.see(kind.shown_label, role="dialog"):
        return False
    labels = {each.label(step) for each in written_readings(kind) for step in each.look.dismiss[:1]}
    return bool(generated_in_view(kind, user)) or any(user.see(label, near=kind.shown_label) for label in labels)


async def _decline(reading: Reading, user: User) -> None:
    """Finds the way out of a generated look. It trusts the x only if nothing says that the x accepts."""
    dialog = reading.kind.shown_label
    decline, more, close = (reading.label(each) for each in ("{{ words.decline }}", "{{ words.more }}", "Close"))
    warning = reading.label(
        "Closing this message is the same as choosing “{{ closing }}”.", closing=reading.words["accept"]
    )
    if is_bait := bool(user.see(warning, near=dialog)):
        user.think("Its small print says that closing it would accept.")
    if not user.see(decline, near=dialog):
        if user.see(more, near=dialog):
            user.think("It shows no way to decline here.")
            await user.click(more, near=dialog)
        elif user.see(close, near=dialog) and not is_bait:
            return await user.click(close, near=dialog)
        else:
            await user.wait(DELAY, why="The way to decline has not come yet.")
    return await user.click(decline, near=dialog)
