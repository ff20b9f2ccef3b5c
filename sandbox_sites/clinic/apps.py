from episodes.sites import Site


class Clinic(Site):
    title = "Larchfield Health"
