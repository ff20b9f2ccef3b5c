from episodes.sites import Site


class Bank(Site):
    title = "Quillstone Bank"
