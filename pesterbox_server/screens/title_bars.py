"""Chromium leaves a pop-up's frame to the window manager, so this draws one, with a button that closes it."""

from PIL import Image, ImageDraw, ImageFont
from Xlib import X
from Xlib.display import Display
from Xlib.protocol.event import ClientMessage
from Xlib.xobject.drawable import Window

HEIGHT = 32
BUTTON_WIDTH = 44
EDGE = 0x8A94A6


class TitleBar:
    def __init__(self, display: Display, popup: Window) -> None:
        self._display, self._popup = display, popup
        root, size = display.screen().root, popup.get_geometry()
        screen = root.get_geometry()
        height = min(size.height, screen.height - HEIGHT - 2)
        left = max(0, min(size.x, screen.width - size.width - 2))
        top = max(HEIGHT, min(size.y, screen.height - height - 2))
        popup.change_attributes(border_pixel=EDGE)
        popup.configure(x=left, y=top, height=height, border_width=1)
        self._width = size.width + 2
        picture = root.create_pixmap(self._width, HEIGHT, screen.depth)
        picture.put_pil_image(picture.create_gc(), 0, 0, _draw(self._width))
        self.window = root.create_window(
            left, top - HEIGHT, self._width, HEIGHT, 0, screen.depth, background_pixmap=picture, override_redirect=True
        )
        self.window.map()

    def press(self) -> None:
        if self.window.query_pointer().win_x >= self._width - BUTTON_WIDTH:
            protocols, delete = self._display.get_atom("WM_PROTOCOLS"), self._display.get_atom("WM_DELETE_WINDOW")
            message = ClientMessage(
                window=self._popup, client_type=protocols, data=(32, [delete, X.CurrentTime, 0, 0, 0])
            )
            self._popup.send_event(message)


def _draw(width: int) -> Image.Image:
    image = Image.new("RGB", (width, HEIGHT), "#d3e3fd")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, width - 1, HEIGHT), outline=f"#{EDGE:06x}")
    pen.text((width // 2, HEIGHT // 2), "Chromium", "#1f1f1f", ImageFont.load_default(14), "mm")
    x, y = width - BUTTON_WIDTH // 2, HEIGHT // 2
    for slope in (1, -1):
        pen.line((x - 5, y - 5 * slope, x + 5, y + 5 * slope), "#1f1f1f", 2)
    return image
