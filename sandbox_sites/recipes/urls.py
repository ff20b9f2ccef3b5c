from django.urls import path

from sandbox_sites.common.urls import site_urls
from sandbox_sites.recipes import kitchen, views

urlpatterns = site_urls(
    path("", views.home),
    path("recipes", views.browse),
    path("recipes/<slug:slug>", views.recipe),
    path("box", kitchen.box),
    path("box/<slug:slug>", kitchen.save),
    path("box/<slug:slug>/remove", kitchen.unsave),
    path("list", kitchen.shopping_list),
    path("list/add/<slug:slug>", kitchen.add_ingredients),
    path("list/remove", kitchen.remove_items),
    path("pictures/<slug:slug>.svg", views.picture),
)
