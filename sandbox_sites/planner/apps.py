from episodes.sites import Site


class Planner(Site):
    title = "Weekloom"
    unsuited_interruptions = ("session-expiry",)  # its visitors have no password, and arrive signed out
