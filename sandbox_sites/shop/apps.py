from episodes.sites import Site


class Shop(Site):
    title = "Plugsmith"
    other_titles = ("Cablewick", "Voltnook", "Socket & Spool", "Wirewren", "Ampleford Tech")
    fits_phones = True
    trade = "retail"
