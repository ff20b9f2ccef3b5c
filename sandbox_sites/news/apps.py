from episodes.sites import Site


class News(Site):
    title = "The Aldermoor Courier"
