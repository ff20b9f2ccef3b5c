from django.urls import path, re_path

from sandbox_sites.common.urls import site_urls
from sandbox_sites.mail import reading, writing
from sandbox_sites.mail.models import Folder

_DRAFT = r"^drafts/(?P<key>[0-9a-f]{12})"

urlpatterns = site_urls(
    path("", reading.folder, {"name": Folder.INBOX}),
    *(path(name, reading.folder, {"name": name}) for name in Folder.values),
    path("messages/<slug:key>", reading.message),
    path("messages/<slug:key>/original", reading.original),
    path("messages/<slug:key>/files/<name>", reading.attachment),
    path("messages/<slug:key>/move", reading.move),
    path("messages/<slug:key>/reply", writing.reply),
    path("messages/<slug:key>/forward", writing.forward),
    path("compose", writing.compose),
    re_path(f"{_DRAFT}$", writing.draft),
    re_path(f"{_DRAFT}/autosave$", writing.autosave),
    re_path(f"{_DRAFT}/send$", writing.send),
)
