"""Starts each browser under its driver, in a scratch folder and with the episode's proxy as its only way out."""

import asyncio
from contextlib import AsyncExitStack
from pathlib import Path

from selenium.webdriver import FirefoxOptions, Remote, WebKitGTKOptions
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.common.utils import free_port, is_connectable
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from pesterbox import browser_programs
from pesterbox.conditions import BrowserName
from pesterbox_server.screens import lockdown
from pesterbox_server.screens.browser import Browser, scratch_folder, start_xvfb
from pesterbox_server.screens.web_rules import Size
from pesterbox_server.screens.webdriver.preferences import GTK_SETTINGS, WEBKIT_FLAGS, firefox_preferences

HOST = "127.0.0.1"
POLL_SECONDS = 0.05
ROOM_FOR_TOOLBARS = 200
NO_TIMEOUT_MS = 2**31 - 1


async def start_engine(undo: AsyncExitStack, name: BrowserName, proxy_port: int, size: Size) -> tuple[Browser, Remote]:
    """Selenium is only given the address of a driver, since it would not end one if this process were killed."""
    folder = scratch_folder(undo)
    environment = lockdown.environment(folder)
    if name == "firefox":
        command, options = _firefox(proxy_port, environment)
    else:
        environment["DISPLAY"] = await start_xvfb(undo, *(length + ROOM_FOR_TOOLBARS for length in size))
        command, options = _webkit(proxy_port, folder, environment)
    options.page_load_strategy, options.unhandled_prompt_behavior = "none", "ignore"
    options.timeouts = {"script": NO_TIMEOUT_MS}  # `Health` decides when a page has hung
    port = free_port()
    browser = await Browser.start(undo, folder, [*command, f"--host={HOST}", f"--port={port}"], environment)
    while not is_connectable(port, HOST):
        if browser.pipe[0].at_eof():
            await browser.require_clean_exit()
        await asyncio.sleep(POLL_SECONDS)
    return browser, await asyncio.to_thread(Remote, _connection(port), options=options)


def _connection(port: int) -> RemoteConnection:
    """It uses no proxy of the host's, and never sends a command twice."""
    direct, once = Proxy({"proxyType": ProxyType.DIRECT}), {"init_args_for_pool_manager": {"retries": False}}
    config = ClientConfig(f"http://{HOST}:{port}", proxy=direct, init_args_for_pool_manager=once)
    return RemoteConnection(client_config=config)


def _firefox(proxy_port: int, environment: dict[str, str]) -> tuple[list[str], ArgOptions]:
    environment["MOZ_REMOTE_SETTINGS_DEVTOOLS"] = "1"  # or it ignores `services.settings.server`
    options = FirefoxOptions()
    options.capabilities.pop("moz:debuggerAddress", None)  # every Firefox would want the same port for it
    options.binary_location = str(browser_programs.FIREFOX.require())
    options.add_argument("--headless")
    options.preferences.update(firefox_preferences(HOST, proxy_port))
    return [str(browser_programs.GECKODRIVER.require())], options


def _webkit(proxy_port: int, folder: Path, environment: dict[str, str]) -> tuple[list[str], ArgOptions]:
    (settings := folder / ".config/gtk-3.0").mkdir(parents=True)
    (settings / "settings.ini").write_text(GTK_SETTINGS)
    environment |= {"LANGUAGE": "en_US", "NO_AT_BRIDGE": "1", "GSETTINGS_BACKEND": "memory"}
    options = WebKitGTKOptions()
    options.binary_location = str(browser_programs.MINI_BROWSER.require())
    options.overlay_scrollbars_enabled = False  # they would lie over text, and fade in real time
    options.arguments.extend([*WEBKIT_FLAGS, f"--proxy=http://{HOST}:{proxy_port}"])
    return [str(browser_programs.WEBKIT_DRIVER.require())], options
