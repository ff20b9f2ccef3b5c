"""This module lists a report's episodes. Each has a line, and as many as there is room for open on their checks."""

from collections.abc import Sequence

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from pesterbox.grades import Encounter, Grade
from pesterbox_server.review.summary import task_name
from pesterbox_server.review.verdicts import Verdict


class EpisodeLine:
    def __init__(self, grade: Grade, verdict: Verdict | None) -> None:
        self.grade, self.verdict, self.name = grade, verdict, f"{task_name(grade)}, seed {grade.seed}"
        lost = [each.name for each in grade.shortfalls if not isinstance(each, Encounter)]
        self.html = self._render("line", lost=lost)

    def with_checks(self) -> SafeString:
        return self._render("checks")

    def _render(self, template: str, **context: object) -> SafeString:
        return render_to_string(f"review/report/{template}.html", vars(self) | context)


def add_checks(lines: Sequence[EpisodeLine], room: int) -> int:
    """Adds checks until they fill this many bytes, the failures' first. Returns how many episodes have none."""
    ordered = sorted(lines, key=lambda line: (not line.verdict, bool(line.grade.success), line.grade.seed))
    for done, line in enumerate(ordered):
        html = line.with_checks()
        room -= len(html.encode()) - len(line.html.encode())
        if room < 0:
            return len(ordered) - done
        line.html = html
    return 0
