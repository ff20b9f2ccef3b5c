from django.core.management import BaseCommand

from grading.apps import TASK_CHECKS


class TaskCommand(BaseCommand):
    """One that serves no page. It checks the tasks alone, since Django's checks would import every view."""

    requires_system_checks = [TASK_CHECKS]
