from django.contrib import admin
from django.urls import path

from pesterbox_server.review import pages, views

urlpatterns = [
    path("", views.gallery, name="gallery"),
    path("play/", views.start_playing, name="start-playing"),
    path("play/<uuid:episode_id>/", views.play, name="play"),
    path("watch/", views.watch_reference, name="watch-reference"),
    path("browse/", views.open_site, name="open-site"),
    path("browse/<uuid:episode_id>/", views.browse, name="browse"),
    path("admin/", admin.site.admin_view(pages.home)),
    path("admin/tasks/<str:task_id>/", admin.site.admin_view(pages.task), name="task"),
]
