from django.apps import AppConfig
from django.core import checks

TASK_CHECKS = "tasks"


class GradingConfig(AppConfig):
    name = "grading"

    def ready(self) -> None:
        from grading.checks import check_tasks

        checks.register(check_tasks, TASK_CHECKS)
