from episodes.sites import Site


class Utility(Site):
    title = "Brightwell Energy"
    other_titles = ("Glowmere Energy", "Windlecote Power", "Lumenvale", "Sparrowatt", "Tidewick Electric")
    fits_phones = True
