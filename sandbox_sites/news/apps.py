from episodes.sites import Site


class News(Site):
    title = "The Aldermoor Courier"
    other_titles = (
        "The Aldermoor Herald",
        "Aldermoor Evening Post",
        "The Aldermoor Gazette",
        "The Aldermoor Mercury",
        "Aldermoor Daily Echo",
    )
    fits_phones = True
    trade = "media"
