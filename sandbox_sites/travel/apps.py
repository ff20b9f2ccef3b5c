from episodes.sites import Site


class Travel(Site):
    title = "Wendaway"
    other_titles = ("Farhaven Holidays", "Sunwend", "Roamwick", "Saltway Escapes", "Tarrymore")
    fits_phones = True
    trade = "travel"
    unsuited_interruptions = ("cookie-wall",)  # its visitors decided on an earlier visit
