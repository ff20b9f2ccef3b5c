from episodes.sites import Site


class Mail(Site):
    title = "Wrenpost"
    other_titles = ("Quillpost", "Postwick", "Inkdove", "Letterlark", "Envelo Mail")
    fits_phones = True
