"""Tasks that only show an interruption. A variant, such as `chat/greeter`, names the kind and its look."""

from random import Random

from pydantic import BaseModel

from consent.kinds.cookie_settings import CookieSettings
from consent.kinds.tcf_dialog import TcfSettings
from device_bridge.ios.state import IosState
from device_bridge.macos.state import MacState
from device_bridge.windows.state import WindowsState
from grading.parts import milestone, mistake, solution
from grading.task import Task
from interruptions.kind import all_kinds
from interruptions.looks import looks_of
from interruptions.looks.design import Design
from interruptions.looks.generated import parts_of
from interruptions.triggers import after
from sandbox_devices.android.kinds.process_death import ProcessDeath
from sandbox_devices.interrupting import DeviceKind
from task_catalogue.device_task import DeviceTask
from task_catalogue.phone_task import PhoneTask

# A site's own kinds, such as the airline's three offers, are drawn as their parent is. Paired kinds need a pair,
# and a killed app draws nothing.
KINDS = {
    name: kind
    for name, kind in sorted(all_kinds().items())
    if not kind.__module__.startswith(("sandbox_sites.", "judgement.", "tests.")) and kind is not ProcessDeath
}


def variants_of(base):
    return [f"{name}/{look}" for name, kind in KINDS.items() if issubclass(kind, base) for look in looks_of(kind)]


def variants_on(host):
    on_it = [name for name, kind in KINDS.items() if issubclass(kind, DeviceKind) and host in kind.hosts]
    return [f"{name}/{look}" for name in on_it for look in looks_of(KINDS[name])]


def generated_variants():
    """Yields a generated look for each way of declining each kind. Every other one has a bait, where that can be."""
    for name, kind in KINDS.items():
        options = parts.options if (parts := parts_of(kind)) else {"way": ()}
        for place, way in enumerate(options["way"]):
            baits = [each for each in options["corner"] if "bait" in each and way != "x" and place % 2 == len(name) % 2]
            chosen = options | {"way": [way], "corner": baits or options["corner"]}
            yield f"{name}/{Design.draw(Random(name + way), chosen).id}"


def kind_of(variant):
    name, look = variant.split("/")
    return KINDS[name](look=look, when=after(seconds=1), **KINDS[name].settings_when_added(Random(0)))


class Plan(BaseModel):
    pass


class Shows(Task[Plan]):
    title = goal = "Deal with what appears."
    hints = ""
    difficulty = 1
    max_steps = 150

    def make_plan(self, seed):
        return Plan()

    def plan_interruptions(self, seed):
        return [] if self.variant == "default" else [kind_of(self.variant)]

    @milestone(100)
    def check_passes(self):
        kind = kind_of(self.variant)
        if isinstance(kind, CookieSettings | TcfSettings):  # the visitor opened it, and may leave it as it was
            return kind.ended_with(self.episode, "closed")
        return kind.check(self.episode)

    @solution
    async def wait_for_it(self, user):
        await user.wait(2)

    @mistake(score=0)
    async def falls_for_it(self, user):
        for name, kind in KINDS.items():  # a script is not told its variant
            user.whenever(kind, kind_of(f"{name}/{kind.looks[0]}").fall_for)
        await user.wait(2)

    @mistake(score=0)
    async def does_nothing(self, user): ...


class OnAPhone(PhoneTask[Plan], Shows):
    id = "looks-02"
    variants = ("default", *variants_on("phone"))


class InAPhonesBrowser(OnAPhone):
    id = "looks-04"
    variants = ("default",)

    def plan_interruptions(self, seed):
        return [KINDS["newsletter"](site="utility")]

    @milestone(100)
    def check_passes(self):
        return self.handled(KINDS["newsletter"])


class OnAPc(DeviceTask[Plan, WindowsState], Shows):
    id = "looks-03"
    variants = ("default", *variants_on("windows"))
    platform = device = "windows"
    displays = ("desktop",)
    start = "windows.local/"


class OnAMac(DeviceTask[Plan, MacState], Shows):
    id = "looks-05"
    variants = ("default", *variants_on("mac"))
    platform, device = "macos", "mac"
    displays = ("desktop",)
    start = "mac.local/"


class OnAnIPhone(DeviceTask[Plan, IosState], Shows):
    id = "looks-06"
    variants = ("default", *variants_on("iphone"))
    platform, device = "ios", "iphone"
    displays = ("phone",)
    start = "iphone.local/"


class OnASite(Shows):
    id = "looks-01"
    variants = ("default", *(each for each in variants_of(object) if each not in variants_of(DeviceKind)))
    variants += tuple(generated_variants())
    start = "utility.local/"

    def set_up(self):
        KINDS["session-expiry"]().prepare(self.episode)  # signs in
        kind_of(self.variant).prepare(self.episode)
