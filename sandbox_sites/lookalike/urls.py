from django.urls import include, path, re_path

from sandbox_sites.lookalike import views

urlpatterns = [path("", include("interruptions.urls")), re_path("^(?!_/)", views.sign_in)]
