from episodes.sites import Site


class Files(Site):
    title = "Files"
    other_titles = ("Filenook", "Stowbox", "Folderly", "Paperloft", "Keepshelf")
    fits_phones = True
