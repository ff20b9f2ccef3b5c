from django.urls import URLPattern, path
from django.views.decorators.csrf import csrf_exempt

from interruptions import urls
from outside_site import views
from sandbox_sites.common import chooser

_routes: list[URLPattern] = [
    path("_/overlay", views.overlay),
    path("_/page", views.page_reported),
    path("_/focus", views.page_focused),
    path("_/chooser", chooser.open_names),
    *urls.urlpatterns,
]
# No cookie is used here. A request can come only through its episode's proxy.
urlpatterns = [URLPattern(route.pattern, csrf_exempt(route.callback)) for route in _routes]
