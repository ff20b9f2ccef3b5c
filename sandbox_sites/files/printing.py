"""Prints the plain documents that goals put among the user's files and mail."""

from collections.abc import Sequence
from io import BytesIO

from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

MARGIN, LINE_HEIGHT = 64, 24


def as_pdf(sender: str, *pages: Sequence[str]) -> bytes:
    """Each page has the sender's letterhead. The first of its lines is its heading."""
    file, (width, height) = BytesIO(), A4
    canvas = Canvas(file, pagesize=A4, invariant=1)
    for number, (heading, *lines) in enumerate(pages, 1):
        canvas.setFont("Times-Bold", 22)
        canvas.drawString(MARGIN, height - 70, sender)
        canvas.line(MARGIN, height - 84, width - MARGIN, height - 84)
        canvas.setFont("Helvetica-Bold", 14)
        canvas.drawString(MARGIN, height - 120, heading)
        canvas.setFont("Helvetica", 12)
        for place, line in enumerate(lines):
            canvas.drawString(MARGIN, height - 152 - place * LINE_HEIGHT, line)
        canvas.setFont("Helvetica", 9)
        canvas.drawRightString(width - MARGIN, 48, f"Page {number} of {len(pages)}")
        canvas.showPage()
    canvas.save()
    return file.getvalue()
