import base64
import io
import struct
from collections.abc import Iterator

from isal import isal_zlib
from PIL.Image import Image

from pesterbox.observations import Element, ImageFormat, Screenshot

JPEG_QUALITY = 85
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_NO_FILTER, _UP_FILTER = 0, 2


def encode(image: Image, image_format: ImageFormat, tree: Element | None) -> Screenshot:
    encoded = base64.b64encode(_png(*image.size, _rows(image)) if image_format == "png" else _jpeg(image)).decode()
    return Screenshot(image=encoded, format=image_format, width=image.width, height=image.height, tree=tree)


def _jpeg(image: Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "jpeg", quality=JPEG_QUALITY)
    return buffer.getvalue()


def stacked_png(top: Image, bottom: bytes, height: int) -> Screenshot | None:
    """Puts an image above a PNG of the same width without decoding its pixels. Returns None for any other PNG."""
    chunks = list(_chunks(bottom))
    if chunks[0] != _header(top.width, height - top.height):
        return None
    rows = bytearray(isal_zlib.decompress(b"".join(data for name, data in chunks if name == b"IDAT")))
    if rows[0] not in (_NO_FILTER, _UP_FILTER):
        return None
    rows[0] = _NO_FILTER  # which is what Up means for a first row
    encoded = base64.b64encode(_png(top.width, height, _rows(top) + rows)).decode()
    return Screenshot(image=encoded, format="png", width=top.width, height=height)


def _rows(image: Image) -> bytes:
    """Returns unfiltered rows. Pillow tries every filter, which takes three times as long and saves no space here."""
    # Each row is padded with a zero, which says that the next has no filter.
    return b"\0" + image.tobytes("raw", "RGB", 3 * image.width + 1)[:-1]


def _header(width: int, height: int) -> tuple[bytes, bytes]:
    return b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)


def _png(width: int, height: int, rows: bytes) -> bytes:
    chunks = _header(width, height), (b"IDAT", isal_zlib.compress(rows, 1)), (b"IEND", b"")
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", isal_zlib.crc32(name + data))
        for name, data in chunks
    )


def _chunks(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    start = len(_SIGNATURE)
    while start < len(png):
        length, name = struct.unpack_from(">I4s", png, start)
        yield name, png[start + 8 : start + 8 + length]
        start += length + 12
