from episodes.sites import Site


class Weather(Site):
    title = "Skylark Weather"
    minds_reloads = True  # each one ignores the browser's prompt, and after a few Chromium stops asking
