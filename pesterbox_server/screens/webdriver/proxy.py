"""WebDriver can't run a script before a page's own, or report a download, so this proxy does both."""

import asyncio
import time
from collections.abc import Callable
from email.message import Message
from pathlib import Path

from pesterbox_server.screens.devices import is_web_host
from pesterbox_server.screens.headless import INPUT_SCRIPTS
from pesterbox_server.screens.http_heads import Head
from pesterbox_server.screens.proxy import Proxy, Upstream

NO_CONTENT = Head("HTTP/1.1 204 No Content", ["Connection: close"])
_SCRIPTS = Path(__file__).with_name("watching.js").read_text("utf-8") + INPUT_SCRIPTS


class ScriptingProxy(Proxy):
    def __init__(self, upstream: Upstream) -> None:
        super().__init__(upstream, is_web_host)
        self.on_download: Callable[[str], None] = lambda name: None
        self.last_stay = 0.0
        """At this time, a navigation last got a reply that leaves its page in place."""

    async def _begin_reply(self, request: Head, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        reply = await Head.read(reader)
        is_navigation = request.get("accept").startswith("text/html")
        if is_navigation and (name := _attachment_name(reply)):
            await reader.read()  # the site has put the file in the workspace, so the browser need keep none
            self.on_download(name)
            reply = Head(NO_CONTENT.first_line, [*NO_CONTENT.lines, *reply.only(["set-cookie"])])
        if is_navigation and reply.status == NO_CONTENT.status:
            self.last_stay = time.time()
        is_page = is_navigation and reply.get("content-type").startswith("text/html") and reply.status not in (204, 304)
        writer.write(_with_scripts(reply, request.method) if is_page else bytes(reply))


def _attachment_name(reply: Head) -> str | None:
    header = Message()
    header["Content-Disposition"] = reply.get("content-disposition")
    return header.get_filename() if header.get_content_disposition() == "attachment" else None


def _with_scripts(reply: Head, method: str) -> bytes:
    """Returns the head, and the scripts as the start of the body. A parser ignores the page's own, second doctype."""
    start = f'<!doctype html><script data-method="{method}">{_SCRIPTS}</script>'.encode()
    if reply.get("transfer-encoding") == "chunked":
        return bytes(reply) + b"%x\r\n%b\r\n" % (len(start), start)
    lengths = [f"Content-Length: {int(length) + len(start)}"] if (length := reply.get("content-length")) else []
    return bytes(Head(reply.first_line, [*reply.without(["content-length"]), *lengths])) + start
