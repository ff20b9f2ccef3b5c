"""Lists the control host's routes. A sandbox host has only its site's."""

from django.contrib import admin
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.urls import include, path

from pesterbox_server.review import refusals
from pesterbox_server.review.login import LoginLinkView

handler403, handler404 = refusals.forbidden, refusals.not_found


def health(request: HttpRequest) -> JsonResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return JsonResponse({"status": "ok"})


urlpatterns = [
    path("healthz", health),
    path("api/v1/", include("pesterbox_server.runner.api.urls")),
    path("", include("pesterbox_server.review.urls")),
    path("admin/", admin.site.urls),
    path("login/", LoginLinkView.as_view(), name="login-link"),
]
