from episodes.sites import Site


class Weather(Site):
    title = "Skylark Weather"
    other_titles = ("Cloudwick Weather", "Isobarrow", "Vanewatch", "Drizzlecast", "Halcyon Skies")
    fits_phones = True
    trade = "media"
    minds_reloads = True  # each one ignores the browser's prompt, and after a few Chromium stops asking
