from episodes.sites import Site


class Payroll(Site):
    title = "Paylark"
