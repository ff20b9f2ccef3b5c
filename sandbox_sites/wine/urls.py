from django.urls import path

from sandbox_sites.common.urls import site_urls
from sandbox_sites.wine import checkout, views

urlpatterns = site_urls(
    path("", views.home),
    path("wines", views.wines),
    path("wines/<slug:slug>", views.wine),
    path("basket", views.show_basket),
    path("basket/<slug:slug>/remove", views.remove),
    path("checkout", checkout.delivery),
    path("checkout/<slug:reference>", checkout.payment),
    path("orders", checkout.order_list),
    path("orders/<slug:reference>", checkout.order_page),
    path("orders/<slug:reference>/address", checkout.change_address),
    path("region", views.region),
)
