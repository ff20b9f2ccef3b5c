from importlib import import_module

from episodes.sites import Site


class Planner(Site):
    title = "Weekloom"
    unsuited_interruptions = ("session-expiry",)  # its visitors have no password, and arrive signed out

    def ready(self) -> None:
        import_module(self.urlconf)  # registers the changes that no goal imports, so that any process can grade them
