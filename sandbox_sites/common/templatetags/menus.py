from django import template
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_block_tag(takes_context=True)
def menu(context: template.Context, content: str) -> SafeString:
    """Puts a menu in the order of the site's brand. Each line between the tag and `{% endmenu %}` is one entry."""
    entries, brand = [line for line in content.splitlines() if line.strip()], context["site"].brand
    return SafeString("\n".join(brand.in_menu_order(entries) if brand else entries))
