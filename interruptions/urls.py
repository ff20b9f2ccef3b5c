from django.urls import path

from interruptions import views
from interruptions.kind import all_pages

urlpatterns = [
    path("_/interruptions/<int:position>", views.answer),
    path("_/interruptions/<int:position>/blocked", views.click_blocked),
    path("_/input", views.input_started),
    path("_/untrusted", views.script_clicked),
    *(path(route, view) for route, view in all_pages().items()),
]
