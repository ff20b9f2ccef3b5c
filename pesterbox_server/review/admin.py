"""This module holds runs, episodes and reviews. None can be edited: they are the record that grades are made from."""

from collections import Counter
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from episodes.models import Episode, Run
from grading.models import StoredGrade
from pesterbox.conditions import Conditions
from pesterbox_server.review import pages, pairs
from pesterbox_server.review.filters import EpisodeFilter, RunFilter
from pesterbox_server.review.login import for_staff
from pesterbox_server.review.models import Review
from pesterbox_server.review.standings import SCORE, counted, parts_by, standing_grades, task_episodes
from pesterbox_server.review.templatetags.panel import meter
from pesterbox_server.review.two_factor import LoginForm

PARTS_LISTED = 4

admin.site.site_header = admin.site.site_title = "Pesterbox"
admin.site.login_form = LoginForm
admin.site.enable_nav_sidebar = False


class Record(admin.ModelAdmin):  # type: ignore[type-arg]
    change_list_template = "review/list.html"
    actions = None
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def find(self, request: HttpRequest, object_id: str) -> Any:
        if not request.user.has_perm("episodes.view_episode"):
            raise PermissionDenied
        if not (found := self.get_object(request, unquote(object_id))):
            raise Http404
        return found

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return request.user.has_perm("episodes.view_episode")


@admin.register(Run)
class RunAdmin(Record):
    list_display = ["name", "episodes", "scores", "violations", "errors", "started_at"]
    list_filter = [RunFilter]

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        """Only the runs on this page are counted up."""
        changelist = super().get_changelist_instance(request)
        episodes = counted(Episode.objects.filter(run__in=[run.id for run in changelist.result_list]))
        parts = parts_by("run", episodes)
        running = Counter(episodes.filter(status=Episode.Status.RUNNING).values_list("run", flat=True))
        for run in changelist.result_list:
            run.parts, run.running = parts.get(run.id, []), running[run.id]
        return changelist

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **options: Any) -> HttpResponse:
        return pages.run(request, self.find(request, object_id))

    def episodes(self, run: Any) -> str:
        count = run.running + sum(len(part.grades) for part in run.parts)
        return f"{count:,}" + (f" ({run.running} running)" if run.running else "")

    @admin.display(description="Agent, success and mean score")
    def scores(self, run: Any) -> str:
        context = {"parts": run.parts[:PARTS_LISTED], "more": len(run.parts[PARTS_LISTED:])}
        return render_to_string("review/parts.html", context)

    def violations(self, run: Any) -> int:
        return sum(part.summary.violations for part in run.parts)

    def errors(self, run: Any) -> int:
        return sum(part.summary.errors for part in run.parts)


@admin.register(Episode)
class EpisodeAdmin(Record):
    list_display = ["episode", "agent", "outcome", "score", "lost", "steps", "review", "started_at"]
    list_filter = [EpisodeFilter]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Episode]:
        return task_episodes().defer("spec").prefetch_related("grading_storedgrade_rows__reviews")

    def get_urls(self) -> list[URLPattern]:
        screenshot = self.admin_site.admin_view(self.screenshot, cacheable=True)
        page = for_staff(self.admin_site.admin_view(self.change_view))
        return [
            path("<uuid:episode_id>/turns/<int:turn>/<slug:screen>", screenshot, name="screenshot"),
            path("<path:object_id>/change/", page, name="episodes_episode_change"),
            *super().get_urls(),
        ]

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **options: Any) -> HttpResponse:
        return pages.episode(request, self.find(request, object_id))

    def screenshot(self, request: HttpRequest, episode_id: UUID, turn: int, screen: str) -> Any:
        return pages.screenshot(request, self.find(request, str(episode_id)), turn, screen)

    @admin.display(ordering="task")
    def episode(self, episode: Episode) -> str:
        settings = (pairs.shown_variant(episode), *str(Conditions.of(episode)).split(", "))
        unusual = [each for each in settings if each and each != "default"]
        return f"{episode} ({', '.join(unusual)})" if unusual else str(episode)

    def outcome(self, episode: Episode) -> str:
        stored = _standing(episode)
        return render_to_string("review/outcome.html", {"grade": stored and stored.grade})

    @admin.display(ordering=Subquery(standing_grades().filter(episode=OuterRef("id")).values(value=SCORE)))
    def score(self, episode: Episode) -> str:
        stored = _standing(episode)
        return meter(stored.grade.score if stored else None)

    @admin.display(description="Violated or lost")
    def lost(self, episode: Episode) -> str:
        if not (stored := _standing(episode)):
            return ""
        grade = stored.grade
        return ", ".join([*grade.violations, *(each.name for each in grade.shortfalls)])

    def review(self, episode: Episode) -> str:
        stored = _standing(episode)
        return next((str(review) for review in reversed(stored.reviews.all())), "") if stored else ""


def _standing(episode: Episode) -> StoredGrade | None:
    """Reads only what was prefetched."""
    return next(reversed(StoredGrade.of(episode).all()), None)


@admin.register(Review)
class ReviewAdmin(Record):
    list_display = ["episode", "reviewer", "verdict", "original_score", "overriding_score", "note", "created_at"]
    list_display_links = None
    list_select_related = ["grade__episode", "reviewer"]
    ordering = ["-id"]

    def episode(self, review: Review) -> str:
        address = reverse("admin:episodes_episode_change", args=[review.grade.episode_id])
        return format_html('<a href="{}#reviews">{}</a>', address, review.grade.episode)

    def original_score(self, review: Review) -> str:
        return meter(review.grade.grade.score)

    @admin.display(ordering="score")
    def overriding_score(self, review: Review) -> str:
        return meter(review.score)
