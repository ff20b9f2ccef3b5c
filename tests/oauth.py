"""A visitor's steps through the planner's sign-in with SandboxID."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from episodes.hosts import site_url

MINIMAL = ["profile", "email"]
EVERYTHING = [*MINIMAL, "contacts", "calendar.write"]


def query(url):
    return dict(parse_qsl(urlsplit(url).query))


def go(visitor, site, path="/"):
    return visitor.get(site_url(visitor.episode, site, path))


def open_consent(visitor, **changes):
    go(visitor, "planner")
    if not visitor.episode.venue.holds_screens:  # a real browser shares this cookie between the episode's hosts
        provider = visitor.browser(site_url(visitor.episode, "sandboxid"))
        provider.cookies["sid"] = visitor.browser().cookies["sid"].value
    response = visitor.post("/auth/start")
    return visitor.get(f"?{urlencode(query(visitor.url) | changes)}") if changes else response


def approve_without_returning(visitor, allow=MINIMAL):
    """The address that the provider sends the browser back to."""
    browser = visitor.browser()
    form = {"decision": "approve", "allow": allow, "csrfmiddlewaretoken": browser.cookies["csrftoken"].value}
    return browser.post(f"/authorize?{urlsplit(visitor.url).query}", form)["Location"]


def sign_in(visitor, allow=MINIMAL, *, decision="approve", in_popup=True):
    open_consent(visitor)
    visitor.post(visitor.url, {"decision": decision, "allow": allow})
    if in_popup:
        visitor.post("/auth/closing", {"state": query(visitor.url)["state"]})
    visitor.get("/")
