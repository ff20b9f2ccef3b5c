"""This package holds what people look at: the gallery, the play page, the admin panel and reports."""
