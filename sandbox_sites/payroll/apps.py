from episodes.sites import Site


class Payroll(Site):
    title = "Paylark"
    other_titles = ("Wagewren", "Salarium Desk", "Payfinch", "Slipstone Pay", "Tallywage")
    fits_phones = True
