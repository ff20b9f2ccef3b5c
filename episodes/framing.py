"""This module adapts a site's reply for a device that shows the site in a frame."""

import re

from django.http import HttpResponse

from episodes.hosts import site_url
from episodes.models import Episode


def keep_inside(device: str, episode: Episode, response: HttpResponse) -> None:
    """Lets that device frame it, and points its links and redirects to other sites back into the device."""
    before, _, after = episode.origin.partition("{site}")
    outside = rf"(?P<site>{re.escape(before)}[a-z0-9-]+)(?={re.escape(after)}(?![\w.-]))"
    del response["X-Frame-Options"]
    framers = f"frame-ancestors {site_url(episode, device, '')}"
    response["Content-Security-Policy"] = "; ".join(filter(None, [response.get("Content-Security-Policy"), framers]))
    if "Location" in response:
        response["Location"] = re.sub(f"^{outside}", rf"\g<site>.{device}", response["Location"])
    if response.get("Content-Type", "").startswith("text/html") and "Content-Disposition" not in response:
        links = rf"""(<(?:a|form)\s[^<>]*?\b(?:href|action)="){outside}"""
        response.content = re.sub(links.encode(), rf"\1\g<site>.{device}".encode(), response.content)
        response["Content-Length"] = len(response.content)
