"""This site is a seller of package holidays, which tracks those who let it."""
