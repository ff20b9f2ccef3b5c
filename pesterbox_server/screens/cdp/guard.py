"""Decides which DevTools commands an agent may send. Those that reach the server's disk or network are closed."""

import re

from pesterbox_server.screens.devtools import Message

# fmt: off
_OPEN_DOMAINS = {
    "Accessibility", "Animation", "Audits", "CSS", "CacheStorage", "Console", "DOM", "DOMDebugger", "DOMSnapshot",
    "DOMStorage", "Emulation", "Fetch", "IO", "IndexedDB", "Inspector", "Log", "Network", "Overlay", "Page",
    "Performance", "Runtime", "Security", "ServiceWorker", "Storage", "WebAuthn",
}
_OPEN_METHODS = {
    "Browser": {
        "cancelDownload", "getVersion", "getWindowBounds", "getWindowForTarget", "grantPermissions", "resetPermissions",
        "setContentsSize", "setDownloadBehavior", "setPermission", "setWindowBounds",
    },
    "Input": {
        "cancelDragging", "dispatchDragEvent", "dispatchKeyEvent", "dispatchMouseEvent", "dispatchTouchEvent",
        "insertText", "setInterceptDrags", "synthesizeScrollGesture", "synthesizeTapGesture",
    },
    "Target": {
        "activateTarget", "attachToBrowserTarget", "attachToTarget", "closeTarget", "createBrowserContext",
        "createTarget", "detachFromTarget", "disposeBrowserContext", "getBrowserContexts", "getTargetInfo",
        "getTargets", "setAutoAttach", "setDiscoverTargets",
    },
}
# fmt: on
_CLOSED_METHODS = ("Network.loadNetworkResource", "Page.crash", "Page.setDownloadBehavior", "Page.handleFileChooser")
_TAKE_AN_ADDRESS = (
    "Page.navigate",
    "Target.createTarget",
    "Fetch.continueRequest",
    "Network.continueInterceptedRequest",
)
_WEB_ADDRESS = re.compile(r"https?://|about:blank$|$", re.IGNORECASE)


def refusal(method: str, params: Message) -> str | None:
    """Returns why the command is not passed on, or None if it may be."""
    domain, _, name = method.partition(".")
    if method in _CLOSED_METHODS or not (domain in _OPEN_DOMAINS or name in _OPEN_METHODS.get(domain, ())):
        return f"{method} is closed in this browser."
    if method in _TAKE_AN_ADDRESS and not _WEB_ADDRESS.match(str(params.get("url", ""))):
        return "This browser opens only http and https addresses, and about:blank."
    if method == "Target.createBrowserContext" and any(
        params.get(each) for each in params.keys() - {"disposeOnDetach"}
    ):
        return "A context in this browser takes no proxy or other options."
    if method == "Input.dispatchDragEvent" and (not isinstance(data := params.get("data"), dict) or data.get("files")):
        return "Files can't be dropped in this browser. Set them on the file input."
    return None
