from episodes.sites import Site


class Winery(Site):
    title = "Quinta Valmouro"
