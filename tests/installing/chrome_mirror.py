"""A mirror of Chrome for Testing on loopback, whose archives hold whichever programs it is given.

`python -m tests.installing.chrome_mirror` serves this machine's Chromium, and prints the variables that select it.
"""

import io
import json
import shlex
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from pesterbox import programs

PLATFORMS = ("linux64", "linux-arm64")


def script(line):
    return f"#!/bin/sh\n{line}\n".encode()


def this_machines_programs():
    driver = programs.CHROMEDRIVER.find() or "false"
    paths = {"chrome": programs.CHROME.require(), "chrome-headless-shell": programs.headless_chrome().require()}
    return {
        name: script(f'exec {shlex.quote(str(path))} "$@"') for name, path in {**paths, "chromedriver": driver}.items()
    }


class Mirror(ThreadingHTTPServer):
    """It is the proxy too, so a request for any other host comes here, and is noted and refused."""

    def __init__(self, contents):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.files, self.requests, self.refused, self._releases = {}, [], [], []
        self.publish("156.0.1.2", contents)

    @property
    def variables(self):
        names = ("SE_BROWSER_MIRROR_URL", "SE_DRIVER_MIRROR_URL", "SE_PROXY")
        return dict.fromkeys(names, self.url) | {"SE_AVOID_STATS": "true"}

    def publish(self, version, contents):
        """Makes this the stable version. `contents` has each program's bytes by its name."""
        downloads = {name: [self._add(version, each, name, contents[name]) for each in PLATFORMS] for name in contents}
        self._releases.append(release := {"version": version, "revision": "1", "downloads": downloads})
        channels = {name: {"channel": name, **release} for name in ("Stable", "Beta", "Dev", "Canary")}
        lists = {"last-known-good": {"channels": channels}, "known-good": {"versions": self._releases}}
        for name, body in lists.items():
            self.files[f"/{name}-versions-with-downloads.json"] = json.dumps({"timestamp": "2027", **body}).encode()

    def _add(self, version, platform, name, content):
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            member = zipfile.ZipInfo(f"{name}-{platform}/{name}")
            member.external_attr = 0o100755 << 16
            archive.writestr(member, content)
        path = f"{version}/{platform}/{name}-{platform}.zip"
        self.files[f"/{path}"] = packed.getvalue()
        return {"platform": platform, "url": self.url + path}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if not self.path.startswith(("/", self.server.url)):
            return self.do_CONNECT()
        self.server.requests.append(path := urlsplit(self.path).path)
        if path not in self.server.files:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", len(self.server.files[path]))
        self.end_headers()
        return self.wfile.write(self.server.files[path])

    def do_CONNECT(self):
        self.server.refused.append(self.path)
        self.send_error(403)

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    with Mirror(this_machines_programs()) as mirror:
        print("export", *(f"{name}={value}" for name, value in mirror.variables.items()), flush=True)
        threading.Event().wait()
