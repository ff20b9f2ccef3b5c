from django.urls import path

from sandbox_sites.common.urls import site_urls
from sandbox_sites.stream.views import account, browsing, profiles

urlpatterns = site_urls(
    path("", browsing.home),
    path("browse", browsing.browse),
    path("my-list", browsing.my_list),
    path("titles/<slug:slug>", browsing.title, {"page": "title"}),
    path("titles/<slug:slug>/watch", browsing.title, {"page": "player"}),
    path("profiles", profiles.overview),
    path("profiles/new", profiles.add),
    path("account", account.overview),
    path("account/<slug:slug>", account.manage),
    path("account/<slug:slug>/restart", account.restart),
    path("account/<slug:slug>/cancel", account.warning),
    path("account/<slug:slug>/cancel/payment", account.fee),
    path("account/<slug:slug>/cancel/survey", account.survey),
)
