from episodes.sites import Site, listed_sites

SUFFIX = "-account-check"


class Lookalike(Site):
    title = "Sign in"
    is_listed = False

    @property
    def host_names(self) -> list[str]:
        return [site.host + SUFFIX for site in listed_sites() if not site.is_device]
