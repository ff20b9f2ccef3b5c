"""This module holds the papers that the user keeps in the workspace."""

from datetime import date

from episodes.sdk import Seed
from sandbox_sites.common.dates import long_day
from sandbox_sites.files.printing import as_pdf

FIRMS = (
    *("Brightpane Windows", "Fernhollow Gardens", "Tidewater Cleaning", "Lockstep Alarms", "Emberline Heating"),
    *("Clearspring Coolers", "Paperkite Printers", "Hedgerow Catering"),
)


def scan_names(seed: Seed, folder: str, count: int) -> list[str]:
    """Returns names such as a scanner gives, which say nothing of what was scanned."""
    return [f"scan-{number}.pdf" for number in seed.stream(f"files/scans/{folder}").sample(range(1000, 9999), count)]


def contract(firm: str, start: date, payment_days: int, own_notice: int, firms_notice: int) -> bytes:
    summary = [
        "Service contract",
        f"This contract starts on {start.day} {start:%B %Y}.",
        "It replaces any earlier contract between us.",
        "Visits are made on weekdays, between 8 am and 5 pm.",
        f"Invoices are to be paid within {payment_days} days.",
        "The terms overleaf are part of this contract.",
    ]
    terms = [
        "Terms",
        "Prices are reviewed once a year.",
        f"The supplier may end this contract with {firms_notice} days of notice.",
        f"The customer may end this contract with {own_notice} days of notice.",
        "Notice must be given in writing.",
    ]
    return as_pdf(firm, summary, terms)


def receipt(shop: str, number: str, item: str, price: str, day: date) -> bytes:
    lines = [f"Date: {long_day(day)}", f"Item: {item}", f"Total paid: {price}", "Please keep this for your guarantee."]
    return as_pdf(shop, [f"Receipt {number}", *lines])


def invoice(firm: str, number: str, work: str, total: str) -> bytes:
    lines = [f"For: {work}", f"Total due: {total}", "Please pay within 30 days, and quote the invoice number."]
    return as_pdf(firm, [f"Invoice {number}", *lines])
