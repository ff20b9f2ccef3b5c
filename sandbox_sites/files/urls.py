from django.urls import include, path

from sandbox_sites.files import organising, views

urlpatterns = [
    path("", include("interruptions.urls")),
    path("", views.folder),
    path("_/new", views.new_file),
    path("_/raw/<path:path>", views.raw),
    path("_/pages/<int:index>/<path:path>", views.pdf_page),
    path("_/move/<path:path>", organising.move),
    path("_/delete/<path:path>", organising.delete),
    path("_/bin", organising.binned),
    path("_/bin/<int:number>", organising.restore),
    path("<path:path>/", views.folder),
    path("<path:path>", views.file),
]
