"""Puts the pages' screenshots and the browser's own interface together."""

import base64
import io
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from pesterbox.observations import Element, ImageFormat, Screenshot
from pesterbox_server.screens.encoding import encode, stacked_png
from pesterbox_server.screens.web.interface import Part, Toolbar
from pesterbox_server.screens.web.pen import WHITE, Pen
from pesterbox_server.screens.web.window import Pane
from pesterbox_server.screens.web_rules import Size


def compose_screenshot(
    layers: Sequence[Pane | Part], size: Size, image_format: ImageFormat, tree: Element | None
) -> Screenshot:
    match layers, image_format:
        case [Toolbar() as toolbar, Pane(picture=str(page))], "png" if page:  # nothing is over the page
            if shot := stacked_png(_drawn(toolbar), base64.b64decode(page), size.height):
                return shot.model_copy(update={"tree": tree})
    return encode(_compose(layers, size), image_format, tree)


def _compose(layers: Sequence[Pane | Part], size: Size) -> Image.Image:
    pen = Pen(Image.new("RGB", size, WHITE))
    for layer in layers:
        if isinstance(layer, Toolbar):
            pen.image.paste(_drawn(layer))
        elif not isinstance(layer, Pane):
            layer.draw(pen)
        elif layer.picture:
            pen.image.paste(Image.open(io.BytesIO(base64.b64decode(layer.picture))), layer.box[:2])
    return pen.image


@lru_cache(32)
def _drawn(toolbar: Toolbar) -> Image.Image:
    pen = Pen(Image.new("RGB", toolbar.box[2:]))
    toolbar.draw(pen)
    return pen.image
