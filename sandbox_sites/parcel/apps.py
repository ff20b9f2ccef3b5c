from episodes.sites import Site


class Parcel(Site):
    title = "Parcelwing"
    other_titles = ("Boxhopper", "Dashcrate", "Sendwick", "Cartonfly", "Packheron")
    fits_phones = True
