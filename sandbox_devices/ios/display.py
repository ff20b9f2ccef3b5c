from django.template.loader import render_to_string

from interruptions import engine
from sandbox_devices.ios import navigation
from sandbox_devices.ios.apps.settings.preferences import AIRPLANE_MODE
from sandbox_devices.ios.device import Ios
from sandbox_devices.ios.ipad.multitasking import Multitasking
from sandbox_devices.ios.system.home_screen import HomeScreen
from sandbox_devices.ios.windows import draw_page, draw_window
from sandbox_devices.offers import Offers


def render(device: Ios, offers: Offers) -> str:
    if is_blocked := engine.is_blocked(device.episode, device.host):
        offers = Offers(0)
    modals, layout = device.session.modals, device.layout
    beneath = Offers(0) if modals else offers
    windows = {each.bundle_id: draw_window(device, each, beneath) for each in device.state.windows}
    fronts = [device.session.stacks[each][-1] for each in layout.panes]
    context = {
        "device": device,
        "offers": offers,
        "now": device.episode.now,
        "home": draw_page(device, HomeScreen(), beneath).html if layout.is_home else "",
        "windows": [windows.get(each) for each in device.state.apps],
        "multitasking": draw_page(device, Multitasking(), beneath).html if device.is_ipad else "",
        "modals": [draw_page(device, each, offers if each is modals[-1] else Offers(0)) for each in modals],
        "is_dark": any(each.is_dark for each in modals) or all(each.is_dark for each in fronts),
        "is_airplane_mode": AIRPLANE_MODE.is_on(device),
        "is_blocked": is_blocked,
        "front": "" if modals else device.session.focused,
        "system": navigation.CONTROLS,
    }
    return render_to_string("ios/frame.html", context)
