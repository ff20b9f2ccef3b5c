from episodes.sites import Site


class Utility(Site):
    title = "Brightwell Energy"
