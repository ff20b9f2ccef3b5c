from django.urls import path

from sandbox_sites.common.urls import site_urls
from sandbox_sites.fly import steps, views

urlpatterns = site_urls(
    path("", views.home),
    path("flights", views.results),
    path("trips", views.trips),
    path("trips/<slug:reference>/seat", views.seat_map),
    path("booking", steps.resume),
    path("booking/passenger", steps.passenger),
    path("booking/extras", steps.extras),
    path("booking/add-on", steps.add_on),
    path("booking/review", steps.review),
    path("booking/payment", steps.payment),
)
