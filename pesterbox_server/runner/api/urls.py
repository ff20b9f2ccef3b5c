from django.urls import path, re_path
from drf_spectacular.views import SpectacularJSONAPIView

from pesterbox_server.runner.api import errors, groups, views

urlpatterns = [
    path("schema/", SpectacularJSONAPIView.as_view()),
    path("suites/", views.Suites.as_view()),
    path("tasks/", views.Tasks.as_view()),
    path("tasks/<str:task_id>/", views.OneTask.as_view()),
    path("goals/", views.Goals.as_view()),
    path("episodes/", views.Episodes.as_view()),
    path("episodes/<uuid:episode_id>/steps/", views.Steps.as_view()),
    path("episodes/<uuid:episode_id>/observation/", views.CurrentObservation.as_view()),
    path("episodes/<uuid:episode_id>/files/<path:path>", views.Files.as_view()),
    path("episodes/<uuid:episode_id>/snapshots/<str:moment>/", views.Snapshots.as_view()),
    path("episodes/<uuid:episode_id>/fork/", views.Forks.as_view()),
    path("episodes/<uuid:episode_id>/grade/", views.Grading.as_view()),
    path("episodes/<uuid:episode_id>/progress/", views.CurrentProgress.as_view()),
    path("episodes/<uuid:episode_id>/events/", views.Events.as_view()),
    path("groups/", groups.Groups.as_view()),
    path("steps/", groups.ManySteps.as_view()),
    re_path("", errors.unknown_route),
]
