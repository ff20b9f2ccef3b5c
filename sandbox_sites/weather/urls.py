from django.urls import path

from sandbox_sites.common.urls import site_urls
from sandbox_sites.weather import views

urlpatterns = site_urls(
    path("", views.home),
    path("cities", views.cities),
    path("cities/<slug:slug>", views.city),
    path("alerts", views.alert_list),
    path("alerts/<slug:slug>", views.new_alert),
    path("position", views.position),
    path("position/refused", views.position_refused),
    path("notifications", views.notifications),
)
