from django.urls import URLPattern, URLResolver, include, path

from sandbox_sites.common import chooser, information, sign_in


def site_urls(*own: URLPattern | URLResolver) -> list[URLPattern | URLResolver]:
    """Returns a site's own routes, followed by those that every site has."""
    return [
        *own,
        path("sign-in", sign_in.sign_in),
        path("sign-out", sign_in.sign_out),
        path("help/<slug:name>", information.page),
        path("_/chooser", chooser.open_names),
        path("", include("interruptions.urls")),
        path("", include("consent.urls")),
    ]
