"""Runs Daphne on a socket that is bound before anything else starts."""

import asyncio
import errno
import gc
import socket
import time
from collections.abc import Callable
from ipaddress import ip_address
from typing import Any

from daphne import http_protocol, server, ws_protocol
from django.conf import settings
from django.db import connection
from twisted.internet import reactor as _reactor
from twisted.internet.defer import Deferred

from pesterbox.errors import PesterboxError
from pesterbox_server.runner.api import bodies, errors
from pesterbox_server.runner.cdp import socket as cdp
from pesterbox_server.runner.owner import owner

reactor: Any = _reactor

LOOPBACK = "127.0.0.1"


class BoundedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    """Limits a body's size. Daphne would hold any body in memory, and have Twisted parse it needlessly as a form."""

    size = 0

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options | {"parsePOSTFormSubmission": False})

    def handleContentChunk(self, data: bytes) -> None:
        self.size += len(data)
        if self.size <= settings.MAX_BODY_SIZE:  # the rest is read and dropped, or the sender would miss the reply
            super().handleContentChunk(data)

    def process(self) -> Any:
        if self.size <= settings.MAX_BODY_SIZE:
            return super().process()
        refusal = errors.reply_to(bodies.too_large())
        headers = [(b"Content-Type", b"application/json")]
        self.request_start = time.time()
        self.handle_reply({"type": "http.response.start", "status": refusal.status_code, "headers": headers})
        return self.handle_reply({"type": "http.response.body", "body": refusal.content})


class BoundedFactory(http_protocol.HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: object) -> Any:
        protocol = super().buildProtocol(address)
        protocol.requestFactory = BoundedRequest
        return protocol


class SizedSocket(ws_protocol.WebSocketProtocol):  # type: ignore[misc]
    """Allows DevTools its large messages, such as screenshots. No message is read until the socket is accepted."""

    def onConnect(self, request: Any) -> Any:
        if request.path.startswith(f"/{cdp.PATH}"):
            self.maxMessagePayloadSize = self.maxFramePayloadSize = cdp.MAX_MESSAGE_SIZE
        return super().onConnect(request)


class Server(server.Server):  # type: ignore[misc]
    """Closes live browsers when it stops, and marks their episodes as errors."""

    def __init__(self, **options: Any) -> None:
        # A step outlives a client that hangs up, so Daphne must not hurry it.
        super().__init__(application_close_timeout=3600, **options)
        reactor.addSystemEventTrigger(
            "before", "shutdown", lambda: Deferred.fromFuture(asyncio.ensure_future(owner.stop()))
        )

    def listen_success(self, port: Any) -> None:
        port.factory = BoundedFactory(self)  # Daphne has no option for either
        self.ws_factory.protocol = SizedSocket
        super().listen_success(port)

    def run(self) -> None:
        super().run()
        # A thread that still works for a request needs the loop, and the process can't exit before that thread does.
        loop = server.twisted_loop
        applications = filter(None, (each.get("application_instance") for each in self.connections.values()))
        loop.run_until_complete(asyncio.gather(*applications, return_exceptions=True))
        loop.run_until_complete(loop.shutdown_default_executor())

    def kill_all_applications(self) -> None:
        """Leaves each application to end with its connection, since a cancelled one may not wait for its thread."""


class Listener:
    def __init__(self, host: str, port: int) -> None:
        try:
            self._socket = socket.create_server((host, port), backlog=1024)
        except (OSError, OverflowError) as error:
            is_taken = getattr(error, "errno", None) == errno.EADDRINUSE
            cause = f"Port {port} is taken" if is_taken else f"Can't listen on {host}:{port} ({error})"
            raise PesterboxError(
                f"{cause}. Choose another with {'--port' if is_taken else '--host or --port'}."
            ) from None
        self._socket.setblocking(False)
        is_everywhere = self._socket.getsockname()[0] == "0.0.0.0"
        # Callers may know this machine by any name. The API key and the login still guard it.
        settings.ALLOWED_HOSTS += ["*" if is_everywhere else host]
        settings.IS_ON_LOOPBACK = ip_address(self._socket.getsockname()[0]).is_loopback
        self.url = f"http://{LOOPBACK if is_everywhere else host}:{self._socket.getsockname()[1]}"

    def serve(self, when_ready: Callable[[], None]) -> None:
        """Serves until SIGINT, SIGTERM or `stop`."""
        from pesterbox_server.asgi import application

        connection.close()  # this thread becomes the event loop, and would keep it from the pool
        gc.freeze()  # what has been imported lives for good, and need not be searched for cycles again
        endpoint = f"fd:fileno={self._socket.detach()}"
        Server(application=application, endpoints=[endpoint], ready_callable=when_ready, verbosity=0).run()

    def stop(self) -> None:
        """Stops the server, from any thread. As with a signal, a stop that is under way is left to finish."""
        reactor.callFromThread(reactor.stop)
