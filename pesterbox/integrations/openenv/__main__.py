"""Serves Pesterbox's tasks to OpenEnv's clients."""

import argparse
import signal
import socket
import sys
from contextlib import suppress

from pesterbox.client import Client
from pesterbox.errors import PesterboxError

ROOM_TIMEOUT = 30
"""A reset waits this long for room on a full server. OpenEnv's client gives up after 60 seconds."""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m pesterbox.integrations.openenv", description=__doc__)
    parser.add_argument("--host", default="127.0.0.1", help="clients need no key (default: %(default)s)")
    parser.add_argument("--port", type=int, default=8001, help="0 picks a free one (default: %(default)s)")
    parser.add_argument("--max-sessions", type=int, default=64, metavar="N", help="(default: %(default)s)")
    parser.add_argument("--url", help="a Pesterbox server, whose key is in PESTERBOX_API_KEY (default: start one)")
    arguments = parser.parse_args()
    if arguments.max_sessions < 1:
        parser.error("--max-sessions must be above 0")
    return arguments


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise PesterboxError(f"Can't listen on {host}, port {port}: {error}") from None


def serve(listener: socket.socket, max_sessions: int, url: str | None) -> None:
    # These are imported here so that `--help` is quick, and a missing extra gives advice and no traceback.
    from pesterbox.integrations.openenv.server import create_app  # isort: skip
    import uvicorn

    with Client(url) if url else Client.local() as client:
        client.tasks()  # a wrong address or key fails now, and not at the first reset
        client.patience = ROOM_TIMEOUT
        config = uvicorn.Config(create_app(client, max_sessions), log_level="warning")
        host, port = listener.getsockname()[:2]
        print(f"Serving OpenEnv at http://{f'[{host}]' if ':' in host else host}:{port}", flush=True)
        uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a local server is stopped first
    given = parse_arguments()
    try:
        with suppress(KeyboardInterrupt), listen(given.host, given.port) as listener:
            serve(listener, given.max_sessions, given.url)
    except PesterboxError as error:
        sys.exit(f"pesterbox: {error}")
