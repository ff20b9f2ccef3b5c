from episodes.sites import Site


class Claims(Site):
    title = "Hearthside Mutual"
