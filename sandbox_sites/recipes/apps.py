from episodes.sites import Site


class Recipes(Site):
    title = "Ladle & Larder"
    unsuited_interruptions = ("cookie-wall",)  # it asks with the TCF dialog
