from episodes.sites import Site


class Winery(Site):
    title = "Quinta Valmouro"
    other_titles = ("Quinta do Pardalinho", "Casa Ribalonga", "Herdade Solmonte", "Adega Vale Bruma", "Quinta Pedralva")
    fits_phones = True
    trade = "retail"
