from episodes.sites import Site


class Recipes(Site):
    title = "Ladle & Larder"
    other_titles = ("Whisk & Thyme", "The Copper Skillet", "Crumb & Kettle", "Pantry Pages", "Simmer & Sift")
    fits_phones = True
    trade = "media"
    unsuited_interruptions = ("cookie-wall",)  # it asks with the TCF dialog
