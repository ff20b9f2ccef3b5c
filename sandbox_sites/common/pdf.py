"""Renders a PDF's pages, as pictures and as text."""

import io
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from threading import Lock

import pypdfium2

PICTURE_WIDTH = 800
MAX_PICTURE_HEIGHT = 4000
MAX_PAGES = 200

_pdfium = Lock()  # PDFium is not thread-safe, even across documents


@dataclass(frozen=True)
class Line:
    """A line's box is in hundredths of the page's width."""

    text: str
    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class Page:
    aspect_ratio: float
    lines: tuple[Line, ...]


@lru_cache(maxsize=64)
def pages(content: bytes) -> tuple[Page, ...]:
    """Returns the first `MAX_PAGES` pages, or none if the content is not a PDF."""
    try:
        with _opened(content) as document:
            shown = list(islice(document, MAX_PAGES))
            return tuple(Page(page.get_width() / page.get_height(), tuple(_lines(page))) for page in shown)
    except pypdfium2.PdfiumError:
        return ()


@lru_cache(maxsize=64)
def picture(content: bytes, index: int) -> bytes:
    file = io.BytesIO()
    with _opened(content) as document:
        page = document[index]
        scale = min(PICTURE_WIDTH / page.get_width(), MAX_PICTURE_HEIGHT / page.get_height())
        with closing(page.render(scale=scale)) as bitmap:
            bitmap.to_pil().save(file, "PNG")
    return file.getvalue()


@contextmanager
def _opened(content: bytes) -> Iterator[pypdfium2.PdfDocument]:
    """Opens and closes the document and its pages under the lock. The garbage collector would use any thread."""
    with _pdfium, closing(pypdfium2.PdfDocument(content)) as document:
        yield document


def _lines(page: pypdfium2.PdfPage) -> Iterator[Line]:
    text, unit = page.get_textpage(), page.get_width() / 100
    for line in re.finditer(r"\S[^\r\n]*", text.get_text_range()):
        runs = [text.get_rect(run) for run in range(text.count_rects(line.start(), len(line[0])))]
        if not runs:
            continue
        lefts, bottoms, rights, tops = zip(*runs, strict=True)
        box = min(lefts), page.get_height() - max(tops), max(rights) - min(lefts), max(tops) - min(bottoms)
        yield Line(line[0].strip(), *(round(length / unit, 2) for length in box))
