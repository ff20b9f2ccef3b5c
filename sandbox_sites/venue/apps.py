from episodes.sites import Site


class Venue(Site):
    title = "Hallkeeper"
    fits_phones = True
