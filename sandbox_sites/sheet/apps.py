from episodes.sites import Site


class Sheet(Site):
    title = "Tabulo Sheets"
