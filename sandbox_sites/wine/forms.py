from django import forms

from episodes.countries import CURRENCIES
from sandbox_sites.common.forms import SiteForm


class BottlesForm(SiteForm):
    bottles = forms.IntegerField(min_value=1, max_value=36, initial=1)


class RegionForm(SiteForm):
    country = forms.ChoiceField(choices=[(country, country) for country in CURRENCIES])
