from episodes.sites import Site


class Mail(Site):
    title = "Wrenpost"
