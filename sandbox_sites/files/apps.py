from episodes.sites import Site


class Files(Site):
    title = "Files"
