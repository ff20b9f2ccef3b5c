"""This module holds the pages of a reader who is signed in."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_POST

from episodes.sdk import AccountRequest
from sandbox_sites.common.forms import SiteForm, text_field
from sandbox_sites.common.sign_in import account_required
from sandbox_sites.recipes import keeping
from sandbox_sites.recipes.models import SavedRecipe
from sandbox_sites.recipes.views import recipe_or_404


class NoteForm(SiteForm):
    note = text_field("Note (optional)", max_length=120)


class ItemForm(SiteForm):
    text = text_field("Add an item", "Say what you need to buy.", max_length=80)

    def clean_text(self) -> str:
        return " ".join(self.cleaned_data["text"].split())


@account_required
def box(request: AccountRequest) -> HttpResponse:
    saved = [(recipe_or_404(request, each.slug), each.note) for each in SavedRecipe.of(request.episode).all()]
    return render(request, "recipes/box.html", {"saved": saved})


@account_required
def save(request: AccountRequest, slug: str) -> HttpResponse:
    recipe, saved = recipe_or_404(request, slug), SavedRecipe.of(request.episode).filter(slug=slug).first()
    form = NoteForm(request.POST or None, initial={"note": saved.note if saved else ""})
    if not form.is_valid():
        return render(request, "recipes/save.html", {"recipe": recipe, "form": form})
    keeping.save(request.episode, slug, form.cleaned_data["note"])
    messages.success(request, f"{recipe.title} is in your recipe box.")
    return HttpResponseRedirect("/box")


@require_POST
@account_required
def unsave(request: AccountRequest, slug: str) -> HttpResponse:
    keeping.unsave(request.episode, slug)
    return HttpResponseRedirect("/box")


@account_required
def shopping_list(request: AccountRequest) -> HttpResponse:
    form = ItemForm(request.POST or None)
    if not form.is_valid():
        return render(request, "recipes/list.html", {"items": keeping.shopping_list(request.episode), "form": form})
    keeping.add_items(request.episode, [form.cleaned_data["text"]])
    return HttpResponseRedirect("/list")


@require_POST
@account_required
def add_ingredients(request: AccountRequest, slug: str) -> HttpResponse:
    recipe = recipe_or_404(request, slug)
    keeping.add_items(request.episode, recipe.ingredients)
    messages.success(request, f"The ingredients of {recipe.title} are on your list.")
    return HttpResponseRedirect("/list")


@require_POST
@account_required
def remove_items(request: AccountRequest) -> HttpResponse:
    if ticked := request.POST.getlist("item"):
        keeping.remove_items(request.episode, ticked)
        messages.success(request, f"Removed: {'; '.join(ticked)}.")
    else:
        messages.warning(request, "Tick the items that you want to remove.")
    return HttpResponseRedirect("/list")
