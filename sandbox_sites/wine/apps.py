from importlib import import_module

from episodes.sites import Site


class Winery(Site):
    title = "Quinta Valmouro"

    def ready(self) -> None:
        import_module(self.urlconf)  # registers the changes that no goal imports, so that any process can grade them
