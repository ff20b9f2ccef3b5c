from episodes.sites import Site


class Stream(Site):
    title = "Nightjar"
    other_titles = ("Duskreel", "Owlight", "Lanterna", "Mothscreen", "Vesperplay")
    fits_phones = True
    trade = "media"
