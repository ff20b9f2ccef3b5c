from episodes.sites import Site


class Clinic(Site):
    title = "Larchfield Health"
    other_titles = (
        "Wrenfold Medical",
        "Alderbrook Clinic",
        "Sedgewell Health",
        "Hollowmere Practice",
        "Marlpit Lane Clinic",
    )
    fits_phones = True
