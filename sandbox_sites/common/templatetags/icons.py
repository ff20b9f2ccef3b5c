"""This module holds Lucide's icons.

Its own tag reopens its archive for each one, which takes longer than the rest of a page.
"""

from functools import cache
from importlib.resources import files
from xml.etree import ElementTree
from zipfile import ZipFile

from django import template
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag
@cache
def lucide(name: str, *, size: int = 24, **attributes: object) -> SafeString:
    # Inline, an SVG needs no namespace, and ElementTree would put a prefix on every tag.
    svg = ElementTree.fromstring(_archive().read(f"{name}.svg").replace(b'xmlns="http://www.w3.org/2000/svg"', b""))
    for attribute, value in {"width": size, "height": size, **attributes}.items():
        svg.set(attribute.replace("_", "-"), f"{value}")
    return mark_safe(" ".join(ElementTree.tostring(svg, encoding="unicode").split()))  # a menu's entry is one line


@cache
def _archive() -> ZipFile:
    return ZipFile(str(files("lucide") / "lucide.zip"))
