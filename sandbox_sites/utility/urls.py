from django.urls import path

from sandbox_sites.common.urls import site_urls
from sandbox_sites.utility import views

urlpatterns = site_urls(
    path("", views.account_page, {"page": "overview"}),
    path("bills", views.account_page, {"page": "bills"}),
    path("readings", views.account_page, {"page": "readings"}),
    path("readings/new", views.new_reading),
    path("direct-debit", views.edit_direct_debit),
    path("tariffs", views.tariff_list),
    path("tariffs/<slug:slug>", views.switch_tariff),
    path("switch/cancel", views.cancel_switch),
)
