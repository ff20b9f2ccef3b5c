from episodes.sites import Site


class Bank(Site):
    title = "Quillstone Bank"
    other_titles = ("Harrowgate Savings", "Tamsworth Bank", "Ferrowick Trust", "Ostlemere Bank", "Pennyford & Vale")
    fits_phones = True
