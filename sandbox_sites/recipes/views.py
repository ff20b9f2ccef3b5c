from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control

from episodes.sdk import SiteRequest, background
from sandbox_sites.common.content import first_or_404
from sandbox_sites.recipes.cookbook import COURSES, Recipe, cookbook
from sandbox_sites.recipes.plating import plate

QUICK_MINUTES = 25


def home(request: SiteRequest) -> HttpResponse:
    featured, *others = cookbook(request.episode.seed)
    quick = [each for each in others if each.minutes <= QUICK_MINUTES][:4]
    loved = sorted((each for each in others if each not in quick), key=lambda each: -each.rating)[:4]
    return render(request, "recipes/home.html", {"featured": featured, "quick": quick, "loved": loved})


def browse(request: SiteRequest) -> HttpResponse:
    query, course = request.GET.get("q", "").strip(), request.GET.get("course", "")
    found = [each for each in cookbook(request.episode.seed) if each.matches(query) and course in ("", each.course)]
    return render(
        request, "recipes/browse.html", {"recipes": found, "query": query, "course": course, "courses": COURSES}
    )


def recipe(request: SiteRequest, slug: str) -> HttpResponse:
    found = recipe_or_404(request, slug)
    similar = [each for each in cookbook(request.episode.seed) if each.course == found.course and each != found]
    return render(request, "recipes/recipe.html", {"recipe": found, "similar": similar})


@background
@cache_control(private=True, max_age=3600)
def picture(request: SiteRequest, slug: str) -> HttpResponse:
    return render(request, "recipes/dish.svg", plate(recipe_or_404(request, slug)), content_type="image/svg+xml")


def recipe_or_404(request: SiteRequest, slug: str) -> Recipe:
    return first_or_404(each for each in cookbook(request.episode.seed) if each.slug == slug)
