"""Makes PDFs that can be read at a phone's width."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from reportlab.lib.colors import HexColor, black
from reportlab.lib.pagesizes import A5
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, HRFlowable, KeepTogether, Paragraph, SimpleDocTemplate, Table

_MARGIN = 26
_BODY = ParagraphStyle("body", fontName="Helvetica", fontSize=13, leading=18, spaceAfter=8)


@dataclass(frozen=True)
class Section:
    """A section is a table of two columns, under a heading."""

    heading: str
    rows: Sequence[tuple[str, str]]


def make_pdf(title: str, issuer: str, blocks: Iterable[str | Section], colour: str) -> bytes:
    """Returns a PDF, with the same bytes each time. Each string in `blocks` is a paragraph."""
    bold = ParagraphStyle("bold", _BODY, fontName="Helvetica-Bold", textColor=HexColor(colour), spaceAfter=4)
    story: list[Flowable] = [
        Paragraph(escape(issuer), bold),
        Paragraph(escape(title), ParagraphStyle("title", bold, fontSize=22, leading=28, textColor=black)),
        HRFlowable(width="100%", color=colour, thickness=2, spaceAfter=12),
        *(Paragraph(escape(block), _BODY) if isinstance(block, str) else _table(block, colour) for block in blocks),
    ]
    file = io.BytesIO()
    SimpleDocTemplate(
        file,
        pagesize=A5,
        leftMargin=_MARGIN,
        rightMargin=_MARGIN,
        topMargin=_MARGIN,
        bottomMargin=_MARGIN,
        title=title,
        author=issuer,
        invariant=1,
    ).build(story)
    return file.getvalue()


def _table(section: Section, colour: str) -> Flowable:
    table = Table([(section.heading, ""), *section.rows], colWidths=177, rowHeights=26, spaceBefore=6, spaceAfter=14)
    table.setStyle(
        [
            ("FONT", (0, 0), (-1, -1), "Helvetica", 13),
            ("FONT", (0, 0), (-1, 0), "Helvetica-Bold", 14),
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
            ("TEXTCOLOR", (0, 0), (-1, 0), "white"),
            ("BACKGROUND", (0, 0), (-1, 0), colour),
            ("ROWBACKGROUNDS", (0, 1), (-1, -1), ["white", "#f1f3f5"]),
            ("BOX", (0, 0), (-1, -1), 0.5, colour),
        ]
    )
    return KeepTogether([table])
