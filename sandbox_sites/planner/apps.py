from episodes.sites import Site


class Planner(Site):
    title = "Weekloom"
    other_titles = ("Daywicket", "Plannery", "Sevenfold Days", "Agendalark", "Datequilt")
    fits_phones = True
    unsuited_interruptions = ("session-expiry",)  # its visitors have no password, and arrive signed out
