from collections.abc import Iterable
from functools import partial

from pesterbox.wording import minutes_and_seconds
from sandbox_devices.android.apps.vlc.player import Preferences, player_for
from sandbox_devices.android.sdk import Heading, Item, ListScreen, Phone, Row, Screen


class VideoLibrary(Screen):
    def context(self, phone: Phone) -> dict[str, object]:
        players = filter(None, (player_for(phone.state, path) for path in sorted(phone.state.files)))
        return {
            "players": [(each, minutes_and_seconds(each.video.duration)) for each in players],
            "settings": VideoSettings(),
        }


class VideoSettings(ListScreen):
    page_title = "Settings"

    def items(self, phone: Phone) -> Iterable[Item]:
        chosen = phone.package.read(Preferences).home_enters_pip
        yield Heading("Background/PiP mode")
        for title, enters_pip in (("Stop", False), ("Play videos in Picture-in-picture mode", True)):
            yield Row(title, effect=partial(self.choose, enters_pip=enters_pip), radio=chosen == enters_pip)

    def choose(self, phone: Phone, enters_pip: bool) -> None:
        phone.package.write(Preferences(home_enters_pip=enters_pip))
