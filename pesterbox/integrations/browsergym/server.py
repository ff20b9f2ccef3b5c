"""Finds the one server that a process and its workers share."""

import atexit
import os

from pesterbox.client import Client
from pesterbox.local_server import LocalServer


def connect() -> Client:
    """Connects to `PESTERBOX_URL`. If that is not set, it starts a server, which stops with this process.

    Workers inherit the variables, and so the key stays out of the arguments that AgentLab saves.
    """
    if not os.environ.get("PESTERBOX_URL"):
        server = LocalServer()
        atexit.register(server.close)
        os.environ.update(PESTERBOX_URL=server.url, PESTERBOX_API_KEY=server.api_key)
    return Client(os.environ["PESTERBOX_URL"])
