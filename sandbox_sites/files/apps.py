from episodes.sites import Site


class Files(Site):
    title = "Files"  # it has no other names, since a headless window draws this tab's title before it loads the page
