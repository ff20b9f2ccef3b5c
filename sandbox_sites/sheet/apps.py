from episodes.sites import Site


class Sheet(Site):
    title = "Tabulo Sheets"
    other_titles = ("Gridwick", "Cellery Sheets", "Rowan Tables", "Sumfold", "Columna Grid")
    fits_phones = True
