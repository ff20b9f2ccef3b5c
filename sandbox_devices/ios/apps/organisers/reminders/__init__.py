from functools import partial

from device_bridge.ios.state import Reminder
from sandbox_devices.ios.events import ReminderAdded
from sandbox_devices.ios.manifest import REMINDERS
from sandbox_devices.ios.sdk import App, Ios, ListScreen, Row, Section


class ReminderList(ListScreen):
    prompt, prompt_icon = "New Reminder", "circle-plus"

    def items(self, device: Ios) -> list[Section]:
        def rows(icon: str, *, is_done: bool) -> list[Row]:
            chosen = (each for each in device.state.reminders if each.is_done == is_done)
            return [Row(each.title, partial(self.tick, reminder=each), icon=icon) for each in chosen]

        sections = [Section(rows("circle", is_done=False))]
        if done := rows("circle-check", is_done=True):
            sections += [Section(done, "Completed"), Section([Row("Clear Completed", self.clear, style="destructive")])]
        return sections

    def submit(self, device: Ios) -> None:
        if title := self.take_entry():
            device.state.reminders.append(Reminder(title=title))
            device.log(ReminderAdded(title=title))

    def tick(self, device: Ios, reminder: Reminder) -> None:
        reminder.is_done = not reminder.is_done

    def clear(self, device: Ios) -> None:
        device.state.reminders = [each for each in device.state.reminders if not each.is_done]


APP = App(
    bundle_id=REMINDERS,
    name="Reminders",
    icon="list-checks",
    background="#fff",
    ink="#ff9500",
    main=ReminderList,
)
