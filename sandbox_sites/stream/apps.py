from episodes.sites import Site


class Stream(Site):
    title = "Nightjar"
