"""This module holds a month's statement as a file. The same statement always has the same bytes."""

import csv
import io
from html import escape

from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from sandbox_sites.bank.ledger import Ledger, Month
from sandbox_sites.common.money import money

_COLUMNS = ("Date", "Description", "Category", "Amount", "Balance")


def as_csv(ledger: Ledger, month: Month) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["Account", *_COLUMNS])
    for each in month.transactions:
        writer.writerow([ledger.number, each.day, each.payee, each.category, each.amount, each.balance])
    return text.getvalue().encode()


def as_pdf(ledger: Ledger, month: Month, bank: str) -> bytes:
    styles, file = getSampleStyleSheet(), io.BytesIO()
    rows = [
        _COLUMNS,
        (f"{month.first_day:%d %b}", "Brought forward", "", "", money(month.opening)),
        *(
            (f"{each.day:%d %b}", each.payee, each.category, money(each.amount), money(each.balance))
            for each in month.transactions
        ),
    ]
    table = Table(rows, colWidths=(55, 165, 80, 70, 70), repeatRows=1, spaceBefore=18)
    table.setStyle(
        [
            ("BACKGROUND", (0, 0), (-1, 0), "#3b1846"),
            ("TEXTCOLOR", (0, 0), (-1, 0), "#ffffff"),
            ("LINEBELOW", (0, 1), (-1, -1), 0.4, "#d9d2dc"),
            ("ALIGN", (3, 0), (-1, -1), "RIGHT"),
        ]
    )
    SimpleDocTemplate(file, pagesize=A4, title=f"Statement for {month.name}", author=bank, invariant=1).build(
        [
            Paragraph(escape(bank), styles["Heading1"]),
            Paragraph(f"{ledger.name}: statement for {month.name}", styles["Heading2"]),
            Paragraph(f"Sort code {ledger.sort_code}, account number {ledger.number}", styles["Normal"]),
            table,
        ]
    )
    return file.getvalue()
