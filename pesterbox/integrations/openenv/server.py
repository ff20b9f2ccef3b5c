"""Builds OpenEnv's application around a Pesterbox server."""

from functools import partial
from http import HTTPStatus
from typing import Any

from pesterbox.client import Client
from pesterbox.errors import ApiError, PesterboxError
from pesterbox.extras import extra
from pesterbox.integrations.openenv.environment import NAME, PesterboxEnvironment
from pesterbox.integrations.openenv.models import PesterboxAction, PesterboxObservation, PesterboxState
from pesterbox.integrations.openenv.splits import Splits

with extra("openenv"):
    from openenv.core.env_server.http_server import create_fastapi_app
    from starlette.responses import JSONResponse


def create_app(client: Client, max_sessions: int) -> Any:
    """Returns the ASGI application. All of its sessions share the client, which the caller closes."""
    app = create_fastapi_app(
        partial(PesterboxEnvironment, client, Splits(client)),
        PesterboxAction,
        PesterboxObservation,
        max_concurrent_envs=max_sessions,
        env_name=NAME,
        state_cls=PesterboxState,
    )
    app.add_exception_handler(PesterboxError, _refusal)
    return app


def _refusal(request: object, error: Exception) -> JSONResponse:
    """OpenEnv's HTTP routes would otherwise answer with a bare 500."""
    return JSONResponse({"detail": str(error)}, error.status if isinstance(error, ApiError) else HTTPStatus.BAD_GATEWAY)
