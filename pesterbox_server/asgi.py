import os

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import path, re_path

from pesterbox_server.forms import FormRequest

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pesterbox_server.settings")
_django = get_asgi_application()
_django.request_class = FormRequest

from interruptions.sockets import PageSocket  # noqa: E402  (models need Django set up)


class NoSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


_sockets = URLRouter([path("_/socket", PageSocket.as_asgi()), re_path("", NoSocket.as_asgi())])  # type: ignore[arg-type, list-item]
application = ProtocolTypeRouter({"http": _django, "websocket": _sockets})
