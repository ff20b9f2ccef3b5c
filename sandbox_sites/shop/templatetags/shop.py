"""This module holds what the layout needs on every page, the shared ones included."""

from django import template

from episodes.sdk import SiteRequest
from sandbox_sites.shop import cart
from sandbox_sites.shop.products import DEPARTMENTS

register = template.Library()


@register.simple_tag
def shop_departments() -> dict[str, str]:
    return DEPARTMENTS


@register.simple_tag
def cart_size(request: SiteRequest) -> int:
    return sum(cart.quantities(request.episode).values())
