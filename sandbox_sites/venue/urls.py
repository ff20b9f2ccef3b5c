from django.urls import path

from sandbox_sites.common.urls import site_urls
from sandbox_sites.venue import hiring, views

urlpatterns = site_urls(
    path("", views.home),
    path("venue.html", views.venue),
    path("whats-on", views.whats_on),
    path("whats-on/<slug:day>", views.performance),
    path("rooms", hiring.diary),
    path("rooms/<slug:slug>", hiring.hire),
    path("bookings", hiring.bookings),
    path("bookings/<slug:reference>/move", hiring.move),
    path("bookings/<slug:reference>/cancel", hiring.cancel),
)
