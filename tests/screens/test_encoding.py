import random

import pytest
from PIL import Image

from pesterbox_server.screens.encoding import _png, encode, stacked_png


@pytest.mark.parametrize("size", [(1, 1), (37, 5), (1280, 800)])
def test_a_png_keeps_every_pixel(size):
    image = noise(*size)
    shot = encode(image, "png", None)
    shot.to_pillow().verify()
    assert shot.to_pillow().tobytes() == image.tobytes()


def noise(width, height):
    return Image.frombytes("RGB", (width, height), random.Random(height).randbytes(3 * width * height))


def test_a_picture_stacked_on_a_png_keeps_the_pixels_of_both():
    top, bottom = noise(37, 4), noise(37, 9)
    above, rows = bytes(3 * 37), b""
    for start in range(0, len(pixels := bottom.tobytes()), len(above)):  # filtered with Up, as Chromium's are
        row = pixels[start : start + len(above)]
        rows, above = rows + bytes([2, *((new - old) % 256 for new, old in zip(row, above, strict=True))]), row
    assert stacked_png(top, _png(37, 9, rows), 13).to_pillow().tobytes() == top.tobytes() + bottom.tobytes()
    assert stacked_png(top, _png(37, 9, rows), 14) is None
    assert stacked_png(top, _png(37, 9, b"\4" + rows[1:]), 13) is None
