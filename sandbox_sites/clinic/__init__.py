"""This site is Larchfield Health, a clinic's patient portal."""
