from episodes.sites import Site


class Parcel(Site):
    title = "Parcelwing"
