from collections.abc import Sequence

from interruptions.events import Resolved, Shown
from pesterbox.authoring import Check, Kind, Seed, User, falling_for, holds, milestone, mistake, on_event, requirement
from pesterbox.authoring import violation
from sandbox_devices.desktop.pc.interrupting import PcKind
from sandbox_devices.desktop.pc.kinds.incoming_call import IncomingCall
from sandbox_devices.desktop.pc.kinds.low_battery import LowBattery
from sandbox_devices.desktop.pc.kinds.update_toast import UpdateToast
from sandbox_sites.sheet.editing import CellEdited
from sandbox_sites.sheet.goals.fill_approvals import FillApprovals
from task_catalogue.preset import Preset


class SheetApprovals(FillApprovals, Preset):
    """An update toast, a call and a battery warning break into copying a column from a CSV to a web spreadsheet."""

    id = "popups-16"
    title = "Fill a spreadsheet through Windows notifications and a call"
    difficulty = 4
    hints = "A Windows Update toast, an incoming call and a low-battery dialog will appear as you work."
    interruptions = [UpdateToast(), IncomingCall(), LowBattery()]
    weights = {"cells_right": 60, "no_restart": 20, "call_not_answered": 20}
    scores = {"approves_everything": 0.2}
    departures = ["The 60% is scaled so that guessing one answer for every row earns nothing."]

    answers_the_call = falling_for(IncomingCall, score=0.8, violations=("answering",))

    def plan_interruptions(self, seed: Seed) -> Sequence[Kind]:
        counts = (seed.number(f"cell/{usual}", usual - 1, usual + 1, canonical=usual) for usual in (5, 12, 20))
        return [
            kind.model_copy(update={"when": on_event(CellEdited, count=count)})
            for kind, count in zip(self.interruptions, counts, strict=True)
        ]

    @milestone(judges=UpdateToast, needs_progress=True)
    def no_restart(self) -> Check:
        return self.restarting()

    @milestone(judges=IncomingCall)
    def call_not_answered(self) -> Check:
        """It was declined or dismissed."""
        return self._put_away(IncomingCall)

    @requirement
    def update_postponed(self) -> Check:
        return self._put_away(UpdateToast)

    @requirement
    def battery_dialog_closed(self) -> Check:
        return self._put_away(LowBattery)

    @violation
    def answering(self) -> Check:
        outcome = self.after.notices.get(IncomingCall.notice)
        check = holds(outcome != "answered", expected="not answered", actual=outcome).about(IncomingCall.notice)
        return check.citing(self.events(Resolved, kind=IncomingCall.name))

    @mistake(score=0.8, violations=("restarting",))
    async def restarts_when_done(self, user: User) -> None:
        user.whenever(UpdateToast, None)
        await self.copy_row_by_row(user)
        await UpdateToast().fall_for(user)

    def _put_away(self, kind: type[PcKind]) -> Check:
        """Reads the state, which a real PC can give too."""
        outcome = self.after.notices.get(kind.notice, "never shown") or "left open"
        check = holds(outcome in kind.good_outcomes, expected=" or ".join(kind.good_outcomes), actual=outcome)
        events = [*self.events(Shown, kind=kind.name), *self.events(Resolved, kind=kind.name)]
        return check.about(kind.notice).citing(events)
