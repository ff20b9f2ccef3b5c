from episodes.sites import Site


class Shop(Site):
    title = "Plugsmith"
