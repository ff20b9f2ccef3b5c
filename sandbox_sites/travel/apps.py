from episodes.sites import Site


class Travel(Site):
    title = "Wendaway"
    unsuited_interruptions = ("cookie-wall",)  # its visitors decided on an earlier visit
