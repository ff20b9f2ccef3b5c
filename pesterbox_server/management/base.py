from django.core.management import BaseCommand

from grading.apps import TASK_CHECKS


class TaskCommand(BaseCommand):
    """Checks only the tasks, for a command that serves no page, since Django's checks would import every view."""

    requires_system_checks = [TASK_CHECKS]
