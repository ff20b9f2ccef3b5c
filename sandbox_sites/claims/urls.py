from django.urls import path

from sandbox_sites.claims import policy_views, views
from sandbox_sites.common.urls import site_urls

urlpatterns = site_urls(
    path("", views.home),
    path("new", views.new_claim),
    path("new/<int:step>", views.new_claim),
    path("claims", views.claim_list),
    path("claims/<slug:reference>", views.claim_page),
    path("policy", policy_views.claim_list),
    path("policy/<slug:reference>", policy_views.claim_page),
    path("policy/<slug:reference>/quote", policy_views.send_quote),
    path("policy/<slug:reference>/withdraw", policy_views.withdraw),
)
