from django.urls import path

from sandbox_sites.common.urls import site_urls
from sandbox_sites.parcel import views

urlpatterns = site_urls(
    path("", views.home),
    path("parcels", views.parcels),
    path("parcels/<slug:number>", views.parcel),
    path("parcels/<slug:number>/shop", views.redirect_parcel),
    path("parcels/<slug:number>/shop/cancel", views.cancel_redirection),
    path("collections", views.book_collection),
    path("collections/<slug:reference>/cancel", views.cancel_collection),
    path("account", views.account),
    path("account/note", views.edit_note),
    path("account/addresses/<slug:purpose>", views.edit_address),
)
