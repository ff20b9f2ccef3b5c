from django.urls import path

from sandbox_sites.common.urls import site_urls
from sandbox_sites.news import views

urlpatterns = site_urls(
    path("", views.front_page),
    path("section/<slug:name>", views.section),
    path("search", views.search),
    path("article/<int:number>", views.article),
    path("letters/<int:number>", views.write_letter),
    path("saved", views.saved_stories),
    path("saved/<int:number>/add", views.set_saved, {"is_saved": True}),
    path("saved/<int:number>/remove", views.set_saved, {"is_saved": False}),
)
