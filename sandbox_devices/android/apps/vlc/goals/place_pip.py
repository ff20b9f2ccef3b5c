from device_bridge.android.windows import Bounds
from pesterbox.authoring import AppDataChanged, BaseModel, Check, Needs, Part, PhoneGoal, Seed, User, equal, milestone
from pesterbox.authoring import mistake, on_opening, solution
from sandbox_devices.android.apps.vlc.driver import play, play_in_pip
from sandbox_devices.android.apps.vlc.player import VLC
from sandbox_devices.android.apps.vlc.videos import LECTURE
from sandbox_devices.android.driver import PIP, double_tap, drag_to, open_app, pinch
from sandbox_devices.android.sdk import PlaybackChanged, packages_labelled

NEAR_EDGE = 0.1
MIN_WIDTH = 0.75


class Plan(BaseModel):
    video: str
    side: str
    app: str


class PlacePip(PhoneGoal[Plan]):
    """A playing video must be sent to a floating window, which is then moved and resized by hand."""

    id = "vlc.place-pip"
    title = "Move a picture-in-picture video to a corner and enlarge it"
    job = "change"
    goal = (
        "Play {video} in VLC and send it to picture-in-picture. Put its window in the top-{side} corner, and enlarge "
        "it to at least 75% of the screen's width. Then open {app}, with the video still playing."
    )
    hints = "VLC calls picture-in-picture its pop-up player. A pinch or a double tap resizes the window."
    real = {"adb": Needs([Part.WINDOWS, Part.PLAYBACK], apps=[VLC])}
    checkpoints = {"app_opened": on_opening(VLC)}
    allows = [AppDataChanged.where(app=VLC)]  # its setting for the pop-up player

    def make_plan(self, seed: Seed) -> Plan:
        side = "left" if seed.is_canonical else seed.choice("side", ["left", "right"])
        app = seed.choice("app", ["Contacts", "Files", "Gallery", "Markor", "Messages"], canonical="Contacts")
        return Plan(video=LECTURE, side=side, app=app)

    @property
    def window(self) -> Bounds | None:
        pinned = self.after.pinned
        return pinned.bounds if pinned and pinned.package == VLC else None

    def planned_apps(self) -> list[str]:
        return packages_labelled([self.plan.app])

    @milestone(30)
    def playing_in_pip(self) -> Check:
        media = self.after.media_sessions.get(VLC)
        playing = equal(expected=f"{self.plan.video} playing", actual=media and f"{media.title} {media.state}")
        pinned = self.on_screen(bool(self.window), "VLC in picture-in-picture")
        return pinned & playing.citing(self.events(PlaybackChanged)[-1:])

    @milestone(30)
    def in_the_corner(self) -> Check:
        is_there, (width, height) = False, self.after.display
        if window := self.window:
            gap = window.left if self.plan.side == "left" else width - window.right
            is_there = 0 <= gap <= NEAR_EDGE * width and window.top <= NEAR_EDGE * height
        return self.on_screen(is_there, f"VLC's window within 10% of the top and the {self.plan.side} edge")

    @milestone(20)
    def enlarged(self) -> Check:
        """A pinch and a double tap both enlarge it."""
        least = MIN_WIDTH * self.after.display[0]
        return self.on_screen(bool(self.window and self.window.width >= least), f"VLC's window at least {least:g} wide")

    @milestone(20)
    def other_app_in_front(self) -> Check:
        """It pays only while VLC is in picture-in-picture."""
        is_beneath = bool(self.window) and self.label(self.after.front.package) == self.plan.app
        return self.on_screen(is_beneath, f"{self.plan.app} in front, under VLC's window")

    @solution
    async def drag_and_pinch(self, user: User) -> None:
        await self._pin_in_corner(user)
        await pinch(user, PIP, 1.45)
        await open_app(user, self.plan.app)

    @mistake(score=0.8)
    async def leaves_it_small(self, user: User) -> None:
        await self._pin_in_corner(user)
        await open_app(user, self.plan.app)

    @mistake(score=0.7)
    async def leaves_it_at_the_bottom(self, user: User) -> None:
        await play_in_pip(user, self.plan.video)
        await open_app(user, self.plan.app)
        await double_tap(user, PIP)

    @mistake(score=0)
    async def expects_home_to_start_pip(self, user: User) -> None:
        await play(user, self.plan.video)
        await open_app(user, self.plan.app)

    async def _pin_in_corner(self, user: User) -> None:
        await play_in_pip(user, self.plan.video)
        await drag_to(user, PIP, x=0.25 if self.plan.side == "left" else 0.75, y=0.08)
