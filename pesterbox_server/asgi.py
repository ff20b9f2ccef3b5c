import os
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import path, re_path

from pesterbox_server.forms import FormRequest

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pesterbox_server.settings")
_django = get_asgi_application()
_django.request_class = FormRequest

from interruptions.sockets import PageSocket  # noqa: E402  (models need Django set up)
from pesterbox_server.runner.cdp import socket as cdp  # noqa: E402


class NoSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


_sockets: list[Any] = [
    path("_/socket", PageSocket.as_asgi()),  # type: ignore[arg-type]
    path(f"{cdp.PATH}<uuid:episode_id>/<secret>", cdp.CdpSocket.as_asgi()),  # type: ignore[arg-type]
    re_path("", NoSocket.as_asgi()),  # type: ignore[arg-type]
]
application = ProtocolTypeRouter({"http": _django, "websocket": URLRouter(_sockets)})
