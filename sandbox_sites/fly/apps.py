from episodes.sites import Site


class Fly(Site):
    title = "Andorinha Air"
    other_titles = ("Gaivota Jet", "Aerolume", "Cirrella Airways", "Ventisca Air", "Petrelwing")
    fits_phones = True
    trade = "travel"
    currency = "EUR"

    def ready(self) -> None:
        from interruptions.kinds.upsell import offer_accepted
        from sandbox_sites.fly.bookings import add_accepted_offer

        offer_accepted.connect(add_accepted_offer, sender=type(self))
