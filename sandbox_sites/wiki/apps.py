from episodes.sites import Site


class Wiki(Site):
    title = "Halyard Wiki"
    other_titles = ("Capstan Wiki", "Lanyard Docs", "Binnacle Handbook", "Mizzen Pages", "Fairlead Wiki")
    fits_phones = True
