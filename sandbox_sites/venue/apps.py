from episodes.sites import Site


class Venue(Site):
    title = "Hallkeeper"
    other_titles = ("Roomwarden", "Gatherhall", "Keyholder Halls", "Trestle Hire", "Hallwright")
    fits_phones = True
