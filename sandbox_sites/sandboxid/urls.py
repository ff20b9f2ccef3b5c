from django.urls import path

from sandbox_sites.common.urls import site_urls
from sandbox_sites.sandboxid import account, views

urlpatterns = site_urls(
    path("", account.home),
    path("contacts", account.contacts),
    path("calendar", account.calendar),
    path("calendar/new", account.new_entry),
    path("calendar/delete", account.delete_entry),
    path("security", account.devices),
    path("security/devices/<slug:key>", account.sign_out_device),
    path("apps/<slug:client_id>/remove", account.remove_access),
    path("authorize", views.authorize),
)
