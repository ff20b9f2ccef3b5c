from django.template.loader import render_to_string

from sandbox_devices.android import navigation
from sandbox_devices.android.kinds.rotation import Rotation
from sandbox_devices.android.panes import live_pane, system_hue
from sandbox_devices.android.phone import Phone
from sandbox_devices.android.system.divider import Divider
from sandbox_devices.android.system.pip_window import PipWindow
from sandbox_devices.android.system.shade import pull_down
from sandbox_devices.android.widgets import Row
from sandbox_devices.interrupting import Lock
from sandbox_devices.offers import Offers


def render(phone: Phone, offers: Offers) -> str:
    kinds, shade = [row.kind for row in navigation.open_interruptions(phone)], phone.session.shade
    if any(isinstance(kind, Lock) for kind in kinds):
        offers = Offers(0)
    is_covered = shade is not None or any(kind.blocking for kind in kinds)
    is_rotated = any(isinstance(kind, Rotation) for kind in kinds)
    panes = [live_pane(phone, task, None if is_covered else offers) for task in phone.state.groups[0]]
    toast, until = phone.session.toast
    buttons = {"back": navigation.back, "home": navigation.home, "overview": navigation.overview, "shade": pull_down}
    frame = {
        "panes": panes,
        "divider": offers.render(Divider(), phone) if phone.state.split else "",
        "pip": offers.render(PipWindow(), phone) if phone.state.pinned else "",
        "heads_up": offers.render(phone.session.heads_up, phone) if phone.session.heads_up else "",
        "shade": offers.render(shade, phone) if shade else "",
        "is_dark": bool(phone.state.split or shade) or panes[0].is_dark,
        "is_rotated": is_rotated,
        "is_landscape": phone.profile.is_landscape != is_rotated,
        "at_home": phone.task.is_home and len(phone.stack) == 1,
        "battery": phone.session.battery,
        "hue": panes[0].hue,
        "system_hue": system_hue(phone),
        "toast": toast if phone.episode.time < until else "",
        "navigation": {name: Row(name, effect=effect) for name, effect in buttons.items()},
        "now": phone.episode.now,
        "offers": offers,
    }
    return render_to_string("android/frame.html", frame)
