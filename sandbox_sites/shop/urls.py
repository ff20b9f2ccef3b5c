from django.urls import path

from sandbox_sites.common.urls import site_urls
from sandbox_sites.shop import checkout, views

urlpatterns = site_urls(
    path("", views.home),
    path("search", views.listing),
    path("departments/<slug:department>", views.listing),
    path("products/<slug:sku>", views.product_page),
    path("cart", views.cart_page),
    path("checkout", checkout.start),
    path("checkout/shipping", checkout.shipping),
    path("checkout/payment", checkout.payment),
    path("orders", checkout.order_list),
    path("orders/<slug:reference>", checkout.order_page),
    path("orders/<slug:reference>/cancel", checkout.cancel),
)
