"""A small app that is not ours, with all that a proxy or an overlay could break. It runs in a thread."""

import asyncio
import ipaddress
import socket
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from html import escape

import uvicorn
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route, WebSocketRoute

from tests.driving import eventually

SESSION, TOKEN = "the-apps-session-secret", "the-apps-csrf-secret"
STRICT = "default-src 'none'; form-action 'self'; require-trusted-types-for 'script'; trusted-types 'none'"
HOME = """<a href="/second">Second</a> <a href="/report.csv">Report</a>
<form method="post" action="/notes"><label>Note <input name="note"></label> <button>Save</button></form>"""
PAGES = {
    "/": HOME,
    "/second": '<a href="/third">Third</a>',
    "/third": '<a href="/">Home</a>',
    "/strict": '<p id="said">Inline script blocked</p><script>said.textContent = "Inline script ran"</script>' + HOME,
    "/half-broken": '<iframe src="/broken"></iframe>',
    "/framed": '<iframe src="/" width="600" height="300"></iframe>',
    "/clashing": """<form name="body"></form><form name="title"></form><script>
        function Node() {}
        Array.from = Array.prototype.map = Array.prototype.flatMap = null;</script><a href="/second">Second</a>""",
    "/rewritten": f"""<script>onload = () => setTimeout(() => {{
        document.open(); document.write(`{HOME}`); document.close(); }}, 50)</script>""",
    "/later": """<dialog id="terms" closedby="none"><form method="dialog"><button>Agree</button></form></dialog>
        <form id="order" method="post" action="/notes"><input type="hidden" name="note" value="later"></form>
        <select id="size"><option>Small<option>Large</select><input id="copy" type="hidden"><script>
        size.onchange = () => { copy.value = size.value; copy.dispatchEvent(new Event("change")); };</script>""",
    "/live": """<p id="events"></p><p id="echo"></p><p id="late"></p><button id="ask">Ask</button><script>
        new EventSource("/events").onmessage = ({ data }) => (events.textContent = `Event ${data}`);
        const socket = new WebSocket(origin.replace("http", "ws") + "/echo");
        socket.onopen = () => socket.send("hello");
        socket.onmessage = ({ data }) => (echo.textContent = `Echo ${data}`);
        ask.onclick = async () => (late.textContent = await (await fetch("/slow")).text());
    </script>""",
    "/single": """<button id="go">Go</button><p id="shortcuts">No shortcut</p><script>
        window.loads = 1;
        go.onclick = () => history.pushState({}, "", "/single/inbox");
        document.onkeydown = (event) => { event.preventDefault(); shortcuts.textContent = "Shortcut taken"; };
    </script><button onclick="document.documentElement.replaceChildren(document.head, document.body)">Redraw</button>
    <button onclick="document.body.click(); setTimeout(() => go.click())">Relay</button>""",
    "/upload": """<form method="post" action="/files" enctype="multipart/form-data">
        <label>File <input type="file" name="file"></label> <button>Send</button></form>
        <button id="detached">Attach</button><p id="attached"></p><script>
        detached.onclick = () => {
          const input = window.kept = Object.assign(document.createElement("input"), { type: "file" });
          input.onchange = async () => (attached.textContent = `Attached ${await input.files[0].text()}`);
          input.click();
        };</script>""",
}


def page(body, **options):
    return HTMLResponse(f"<!doctype html><title>Home - Ledger</title><h1>Ledger</h1>{body}", **options)


class App:
    def __init__(self):
        self.requests, self.notes, self.files = [], [], {}
        self.status = None
        """If this is set, every request is answered with it, as by a gateway."""
        routes = [WebSocketRoute("/echo", self.echo), Route("/{path:path}", self.answer, methods=["GET", "POST"])]
        self.asgi = Starlette(routes=routes, middleware=[Middleware(GZipMiddleware, minimum_size=1)])

    async def echo(self, websocket):
        await websocket.accept()
        async for text in websocket.iter_text():
            await websocket.send_text(text)

    async def answer(self, request):
        path, query = request.url.path, request.query_params
        self.requests.append((request.method, path, dict(request.headers)))
        if self.status:
            return Response(status_code=self.status)
        if path in PAGES:
            return page(PAGES[path], headers={"Content-Security-Policy": STRICT} if path == "/strict" else {})
        match path:
            case "/notes":
                self.notes.append((await request.form())["note"])
                return RedirectResponse("/second", 303)
            case "/files":
                file = (await request.form())["file"]
                self.files[file.filename] = await file.read()
                return page("Uploaded")
            case "/sign-in":
                response = RedirectResponse("/account", 302)
                for name, value in {"sid": SESSION, "csrftoken": TOKEN, "cookie_consent": "theirs"}.items():
                    response.set_cookie(name, value, secure=request.url.scheme == "https", httponly=name == "sid")
                return response
            case "/account" if request.method == "GET":
                return page(f'<form method="post"><input type="hidden" name="t" value="{TOKEN}"><button>Pay</button>')
            case "/account":
                is_ours = request.headers["origin"] == str(request.base_url).rstrip("/")
                has_token = (await request.form())["t"] == request.cookies["csrftoken"]
                return page("Paid" if is_ours and has_token and request.cookies["sid"] == SESSION else "Forbidden")
            case "/report.csv":
                return PlainTextResponse("a,b\n", headers={"Content-Disposition": "attachment"})
            case "/frames":
                return HTMLResponse('<frameset><frame src="/second"></frameset>')
            case "/slow":
                await asyncio.sleep(float(query.get("seconds", 0.7)))
                self.notes += query.getlist("note")
                return PlainTextResponse("Slow reply")
            case "/events":
                return StreamingResponse(endless("data: one\n\n"), media_type="text/event-stream")
            case "/streamed":
                first = "<!doctype html><p>First part</p>" + " " * 2000
                return StreamingResponse(
                    endless(first), media_type="text/html", headers={"Content-Encoding": "identity"}
                )
            case "/away":
                return RedirectResponse(query["to"])
            case "/using":
                other = escape(query["origin"])
                socket_there = f'<script>new WebSocket("{other}".replace("http", "ws") + "/echo")</script>'
                return page(f'<img src="{other}/third"><iframe src="{other}/second"></iframe>{socket_there}')
            case "/broken":
                return Response(status_code=502)
        return Response(status_code=404)


async def endless(first):
    yield first
    await asyncio.Event().wait()


@contextmanager
def running(certificate=None):
    """Gives the app, whose `url` is its origin and whose `stop` takes it down."""
    app, listener = App(), socket.create_server(("127.0.0.1", 0))
    tls = {"ssl_certfile": certificate} if certificate else {}
    config = uvicorn.Config(app.asgi, log_level="critical", ws="wsproto", timeout_graceful_shutdown=0.1, **tls)
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)

    def stop():
        server.should_exit = True
        thread.join()
        listener.close()

    app.url, app.stop = f"http{'s' * bool(certificate)}://127.0.0.1:{listener.getsockname()[1]}", stop
    thread.start()
    eventually(lambda: server.started)
    try:
        yield app
    finally:
        stop()


def write_certificate(file):
    """Writes a key and a certificate for 127.0.0.1 that is its own authority."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Ledger")])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    names = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    pem, no_password = serialization.Encoding.PEM, serialization.NoEncryption()
    certificate = builder.add_extension(names, critical=False).sign(key, hashes.SHA256())
    file.write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, no_password) + certificate.public_bytes(pem)
    )
    return file
