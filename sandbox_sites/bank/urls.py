from django.urls import path

from sandbox_sites.bank import views
from sandbox_sites.common.urls import site_urls

urlpatterns = site_urls(
    path("", views.overview),
    path("transactions", views.transactions),
    path("transactions/<slug:slug>", views.transactions),
    path("payments", views.make_payment),
    path("direct-debits", views.direct_debits),
    path("standing-orders", views.order_list),
    path("standing-orders/<int:number>", views.edit_order),
    path("standing-orders/<int:number>/cancel", views.cancel_order),
    path("standing-orders/<int:number>/restore", views.restore_order),
    path("statements", views.statements),
    path("statements/<slug:slug>", views.statements),
    path("statements/<slug:slug>/<int:year>", views.statements),
    path("statements/<slug:slug>/<slug:period>.<slug:suffix>", views.download),
)
