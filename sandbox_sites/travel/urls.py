from django.urls import path

from sandbox_sites.common.urls import site_urls
from sandbox_sites.travel import checkout, views

urlpatterns = site_urls(
    path("", views.home),
    path("holidays", views.search),
    path("holidays/<slug:slug>", views.holiday),
    path("holidays/<slug:slug>/<slug:day>", checkout.party),
    path("checkout/<slug:reference>", checkout.payment),
    path("bookings", checkout.booking_list),
    path("bookings/<slug:reference>/cancel", checkout.cancel),
    path("pictures/<slug:scene>/<slug:light>.svg", views.picture),
)
