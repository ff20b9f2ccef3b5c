"""Builds Chromium's profile and flags. The agent gets the sandbox sites, and nothing else that a browser offers."""

import json
import os
from pathlib import Path

from episodes.sites import sites_by_host_name
from pesterbox.programs import chrome_sandbox_flags
from pesterbox_server import fonts
from pesterbox_server.screens import tls
from pesterbox_server.screens.devices import is_web_host
from sandbox_devices.sites import all_devices

NEW_TAB_PAGE = "http://files.local/"
BLOCK = 2
_ONE_PROCESS_A_PAGE = "--disable-site-isolation-trials"
"""A frame stays in its page's process, and so in reach of that page's DevTools session."""
_PASSED_ON = ("CHROME_DEVEL_SANDBOX",)

# The wildcard alone spares the browser's own pages.
_BLOCKED = ["*", "chrome://*", "chrome-untrusted://*", "devtools://*", "javascript:*", "view-source:*", "file://*"]
_DISABLED_FEATURES = (
    "AutofillServerCommunication",
    "BackForwardCache",  # a page that comes back from it has not seen the episode move on
    "HttpsUpgrades",
    "HttpsFirstBalancedModeAutoEnable",
    "LensOverlay",
    "MediaRouter",
    "OptimizationHints",
    "Translate",
    "PaintHolding",  # it keeps the last page on show while the next one loads
    "RenderDocument",  # it builds a new frame for each page, which makes a navigation dearer
    # Each of these starts a renderer process of its own, which an episode rarely lives to use.
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
)


def write_profile(folder: Path, *, is_outside: bool = False) -> None:
    allowed = ["about:blank", "chrome://newtab", *_origins(), *_origins("https")]  # the window redirects the last
    allowed += ["http://*", "https://*", "blob:*"] * is_outside  # its proxy knows which are the app's
    preferences = {
        "policy": {"url_blocklist": _BLOCKED, "url_allowlist": allowed},
        "newtab_page_location_override": NEW_TAB_PAGE,
        "webrtc": {"ip_handling_policy": "disable_non_proxied_udp"},
        "incognito": {"mode_availability": 1},
        "printing": {"enabled": False},
        "download": {"default_directory": str(folder / "downloads"), "directory_upgrade": True},
        # What fades on the host's clock would make a replay differ.
        "download_bubble": {"partial_view_enabled": False},
        "credentials_enable_service": False,
        "autofill": {"profile_enabled": False, "credit_card_enabled": False},
        "net": {"network_prediction_options": BLOCK},
        "history": {"saving_disabled": True},  # or the address bar would complete what an agent types
        "search": {"suggest_enabled": False},
        "signin": {"allowed": False, "allowed_on_next_startup": False},
        "safebrowsing": {"enabled": False},
        "bookmark_bar": {"show_on_all_tabs": False},
        "browser": {"custom_chrome_frame": True, "enable_spellchecking": False},
    }
    local_state = {
        "select_file_dialogs": {"allowed": False},
        "task_manager": {"end_process_enabled": False},
        "profile": {"add_person_enabled": False, "browser_guest_enabled": False},
        "browser": {"hovercard": {"image_previews_enabled": False}},
    }
    (folder / "profile/Default").mkdir(parents=True)
    (folder / "profile/Default/Preferences").write_text(json.dumps(preferences))
    (folder / "profile/Local State").write_text(json.dumps(local_state))


def proxy_flags(port: int) -> list[str]:
    return [f"--proxy-server=127.0.0.1:{port}", "--proxy-bypass-list=<-loopback>"]


def window_flags(folder: Path, proxy_port: int, *, is_outside: bool = False) -> list[str]:
    return [
        *proxy_flags(proxy_port),
        *[_ONE_PROCESS_A_PAGE] * is_outside,
        f"--unsafely-treat-insecure-origin-as-secure={','.join(_origins())}",
        "--ozone-platform=x11",
        *_flags(folder),
    ]


def headless_flags(folder: Path) -> list[str]:
    """Returns the shared browser's flags. They name no proxy, since each context has its own."""
    origins = [*_origins(), *(f"http://{name}.local" for name in all_devices())]
    return [
        "--headless",
        "--enable-features=CDPScreenshotNewSurface",  # a screenshot waits for one frame fewer
        "--disable-partial-raster",  # or the pixels at an edge would depend on which frames were drawn before
        _ONE_PROCESS_A_PAGE,
        f"--unsafely-treat-insecure-origin-as-secure={','.join(origins)}",
        *_flags(folder),
    ]


def _flags(folder: Path) -> list[str]:
    return [
        f"--user-data-dir={folder / 'profile'}",
        "--remote-debugging-pipe",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
        f"--ignore-certificate-errors-spki-list={tls.key_fingerprint()}",
        f"--disable-features={','.join(_DISABLED_FEATURES)}",
        "--test-type",  # no warning bar about these flags
        "--disable-infobars",  # nor the one that Chrome for Testing always shows
        "--disable-field-trial-config",  # the experiments that Chrome for Testing turns on
        "--disable-gpu",
        "--force-device-scale-factor=1",
        "--disable-smooth-scrolling",
        "--force-prefers-reduced-motion",
        "--animation-duration-scale=0",
        "--wm-window-animations-disabled",
        "--disable-background-networking",
        "--disable-background-timer-throttling",
        "--disable-backgrounding-occluded-windows",
        "--disable-renderer-backgrounding",
        "--disable-breakpad",
        "--disable-component-update",
        "--disable-default-apps",
        "--disable-extensions",
        "--disable-hang-monitor",
        "--disable-input-event-activation-protection",  # a prompt would ignore a click that came too soon
        "--disable-ipc-flooding-protection",
        "--disable-quic",
        "--disable-sync",
        "--no-default-browser-check",
        "--no-first-run",
        "--password-store=basic",
        *chrome_sandbox_flags(),
    ]


def environment(folder: Path) -> dict[str, str]:
    """Returns an environment with no desktop session, no secrets, and no way to open the host's file manager."""
    helpers = folder / "bin"
    helpers.mkdir()
    for helper in ("xdg-open", "xdg-email"):
        (helpers / helper).symlink_to("/bin/false")
    fonts.share_with(folder)
    return {
        **{name: os.environ[name] for name in _PASSED_ON if name in os.environ},
        "HOME": str(folder),
        "TMPDIR": str(folder),
        "PATH": os.pathsep.join([str(helpers), os.environ.get("PATH", os.defpath)]),
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "LANG": "C.UTF-8",
        "TZ": "UTC",
    }


def _origins(scheme: str = "http") -> list[str]:
    return [f"{scheme}://{site}.local" for site in sites_by_host_name() if is_web_host(f"{site}.local")]
