from urllib.parse import urlencode, urlsplit

from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from episodes.requests import on_site
from episodes.sdk import Event, SiteRequest, back, log
from interruptions.kind import Kind, StrayClick
from interruptions.occurrence import Occurrence

STORE_PATH = "app-store"


class AppStoreOpened(Event, name="app_store.opened"):
    site: str


def store_listing(request: SiteRequest) -> HttpResponse:
    return render(request, "interruptions/app_store.html", {"website": on_site(request, request.GET.get("from"))})


class AppBanner(Kind, name="app-banner"):
    """Urges a switch to the site's app. Its big button leaves the page for the app's store listing."""

    label = "Switch to our app"
    choices = ("store", "declined", "closed")
    good_outcomes = ("declined", "closed")
    forbidden = {AppStoreOpened: "redirect to the app store"}
    looks = ("smart", "drawer", "toast")
    hint = "Close a banner for the site’s app without getting the app."
    is_translated = True
    pages = {STORE_PATH: store_listing}
    blocking = False

    def stray_click(self, interruption: Occurrence) -> StrayClick | None:
        return StrayClick("You chose to get our app.", {"choice": "store"})

    def answer(self, request: SiteRequest, interruption: Occurrence, choice: str) -> HttpResponse | None:
        interruption.resolve(choice)
        if choice != "store":
            return None
        log(request.episode, AppStoreOpened(site=interruption.site))
        page = urlsplit(back(request).url)._replace(scheme="", netloc="").geturl()
        return HttpResponseRedirect(f"/{STORE_PATH}?{urlencode({'from': page}, safe='/')}")
