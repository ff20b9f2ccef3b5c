"""This site is Parcelwing, a courier, with tracking and the addresses on an account."""
