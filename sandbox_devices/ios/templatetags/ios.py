from django import template
from django.utils.html import format_html

from device_bridge.ios.state import Asset
from device_bridge.ios.windows import Window
from sandbox_devices import pictures
from sandbox_devices.ios.manifest import App
from sandbox_sites.common.templatetags.icons import lucide

register = template.Library()


@register.simple_tag(takes_context=True)
def photo(context: template.Context, asset: Asset) -> str:
    seed = context["device"].episode.seed
    is_old = asset.created < seed.start
    scene = seed.choice(f"ios/scene/{asset.name}", pictures.SCENES) if is_old else pictures.IN_FRONT_OF_CAMERA
    return pictures.markup(asset.name, scene)


@register.simple_tag
def frame_style(frame: Window) -> str:
    return f"left: {frame.x:g}px; top: {frame.y:g}px; width: {frame.width:g}px; height: {frame.height:g}px"


@register.simple_tag
def app_icon(app: App) -> str:
    return format_html(
        '<i class="app-icon" style="color: {}; background: {}">{}</i>', app.ink, app.background, lucide(app.icon)
    )
