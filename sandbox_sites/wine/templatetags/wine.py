from typing import Any

from django import template

from episodes.countries import CURRENCIES
from interruptions.kinds.region_selector import current_country
from sandbox_sites.wine import basket
from sandbox_sites.wine.cellar import STYLES

register = template.Library()


@register.simple_tag(takes_context=True)
def wine_masthead(context: template.RequestContext) -> dict[str, Any]:
    """Returns what the header shows, on the shared pages too."""
    request = context["request"]
    country, bottles = current_country(request), sum(basket.contents(request.episode).values())
    return {"country": country, "currency": CURRENCIES[country], "bottles": bottles, "styles": STYLES}
