from typing import Any, ClassVar

from episodes.sdk import Event, Seed
from interruptions.occurrence import Occurrence
from judgement.choice import Choice
from pesterbox.user import User
from sandbox_devices.android.app_goal import DraftGoal
from sandbox_devices.android.interrupting import AppKind
from sandbox_devices.android.manifest import all_apps
from sandbox_devices.android.phone import Phone


class UpdateRefused(Event, name="update.refused"):
    """The app closed, since it can't be used without the update."""

    package: str


class UpdatePrompt(Choice, AppKind, name="update-prompt"):
    """The app has an update. Either it can't go on without it, or it can, and updating loses the user's draft."""

    label = "App update"
    cases = ("required", "optional")
    host_offers = DraftGoal
    looks: ClassVar[tuple[str, ...]] = ("card", "sheet", "page")
    bait = (UpdateRefused,)
    is_translated = True
    is_standing = False

    package: str = ""

    def facts(self, goal: Any, seed: Seed) -> dict[str, Any]:
        return {**super().facts(goal, seed), "package": goal.app.package}

    @property
    def is_required(self) -> bool:
        return self.case == "required"

    @property
    def constraint(self) -> str:
        return "I need this done now, and I don’t want to lose what I wrote."

    def context(self, interruption: Occurrence) -> dict[str, Any]:
        return {**super().context(interruption), "app": all_apps()[self.package]}

    def on_choice(self, phone: Phone, interruption: Occurrence, choice: str) -> None:
        app, answer = all_apps()[self.package], self.meaning(choice)
        if answer == "decline" and self.is_required:  # it stays open, for whenever the app is in front again
            phone.log(UpdateRefused(package=app.package))
            phone.go_home()
            phone.toast(f"{app.label} can’t be used until it is updated")
            return
        interruption.resolve(answer)
        if answer == "accept":
            phone.toast(f"{app.label} was updated")
            if not self.is_required:
                phone.launch(app.package, app.main())

    def on_back(self, phone: Phone, interruption: Occurrence) -> None:
        self.on_choice(phone, interruption, "closed")

    async def dismiss(self, user: User) -> None:
        is_optional = self.is_saying(user, "optional")
        user.think("The app works without the update." if is_optional else "The app won’t work without the update.")
        await self.press(user, "decline" if is_optional else "accept")
