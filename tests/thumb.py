"""A person's thumb on an episode's phone, without Chromium."""

from episodes.sites import all_sites
from sandbox_devices.sites import all_devices
from tests.visitor import Visitor


def draw(device):
    return all_devices()[device.host].draw(device)


def name_of(control):
    return control.get("aria-label") or " ".join(control.get_text(" ").split())


def is_inert(control):
    return any("inert" in each.attrs for each in control.parents)


class Thumb(Visitor):
    """Each gesture takes a second. `page` and `text` are the screen as it is now."""

    def __init__(self, episode):
        super().__init__(episode)
        self.site = all_sites()["tablet" if episode.start.startswith("tablet") else "phone"]
        self.url = self.url.replace(episode.start, f"{self.site.host}.local/")
        self._request("get", self.url)

    @property
    def phone(self):
        return self.site.device.of(self.episode)

    @property
    def state(self):
        return self.phone.state

    def controls(self, gesture="tap"):
        return [each for each in self.page.find_all(True) if f"data-{gesture}" in each.attrs and not is_inert(each)]

    def find(self, name, gesture="tap"):
        names = {name_of(each): each for each in reversed(self.controls(gesture))}
        assert name in names, f"No {name!r} among {list(names)[::-1]}"
        return names[name]

    def send(self, token, **fields):
        response = self.post("/input", {"token": token, **fields})
        assert response.status_code == 200
        return self

    def tap(self, *names):
        for name in names:
            self.send(self.find(name)["data-tap"])
        return self

    def tap_pictures(self, *names):
        """By the name that is drawn on each."""
        for name in names:
            self.send(next(each for each in self.controls() if each.get_text(strip=True) == name)["data-tap"])
        return self

    def long_press(self, name):
        return self.send(self.find(name, "longpress")["data-longpress"])

    def double_tap(self, name):
        return self.send(self.find(name, "doubletap")["data-doubletap"])

    def drag(self, name, start=(200, 400), dx=0, dy=0):
        x, y = start
        return self.send(self.find(name, "drag")["data-drag"], x=x, y=y, to_x=x + dx, to_y=y + dy)

    def pinch(self, name, scale):
        return self.send(self.find(name, "pinch")["data-pinch"], x=0, y=0, to_x=0, to_y=0, scale=scale)

    def type(self, label, text):
        return self.send(self.find(label, "field")["data-field"], text=text)

    def is_checked(self, name):
        return self.find(name)["aria-checked"] == "true"

    def open_app(self, label):
        return self.tap("Home", "Search apps", label)

    def split(self, top, bottom):
        return self.open_app(bottom).open_app(top).tap("Overview", f"{top} options", "Split screen", bottom)

    def play_in_pip(self, video="lecture.mp4"):
        return self.open_app("VLC").tap(video, "More actions", "Pop-Up player")

    def write_note(self, name, text):
        return self.open_app("Markor").tap("New file").type("Name", name).tap("OK").type("Note", text)

    def wait(self, seconds):
        super().wait(seconds)
        if (episode := self.episode).is_running:
            self.show(lambda: f"<body>{self.site.live_view(episode)}</body>")
        return self
