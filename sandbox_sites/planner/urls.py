from django.urls import path

from sandbox_sites.common.urls import site_urls
from sandbox_sites.planner import views

urlpatterns = site_urls(
    path("", views.front_page),
    path("week", views.this_week),
    path("plans/<slug:key>", views.edit_plan),
    path("plans/<slug:key>/delete", views.delete_plan),
    path("plans/<slug:key>/restore", views.restore_plan),
    path("deleted", views.deleted_plans),
    path("people", views.people),
    path("auth/start", views.start_sign_in),
    path("auth/callback", views.callback),
    path("auth/closing", views.popup_closing),
)
