from episodes.sites import Site


class Wiki(Site):
    title = "Halyard Wiki"
