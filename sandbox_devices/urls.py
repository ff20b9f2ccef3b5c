from django.urls import include, path

from sandbox_devices import views

urlpatterns = [
    path("", views.page),
    path("screens.css", views.styles),
    path("input", views.take_input),
    path("", include("interruptions.urls")),
]
