from episodes.sites import Site


class Claims(Site):
    title = "Hearthside Mutual"
    other_titles = (
        "Oakmantle Insurance",
        "Gablewick Cover",
        "Lintelwood Assurance",
        "Thatchmere Mutual",
        "Copingstone Home",
    )
    fits_phones = True
