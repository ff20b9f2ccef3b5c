"""This module holds the spreadsheets as they are before any edit."""

from collections.abc import Sequence
from dataclasses import dataclass

from episodes.sdk import Seed, person

COLUMNS = "ABCDEFGHIJ"
ROWS = range(1, 61)
ADDRESSES = frozenset(f"{column}{row}" for column in COLUMNS for row in ROWS)

EXPENSES, ARCHIVE, ROTA = "expense-requests", "expense-requests-archive", "front-desk-rota"
REQUEST_COUNT = 25
ID_HEADING, APPROVED_HEADING = "Request", "Approved"

TEAMS = ("Design", "Finance", "Legal", "Operations", "Research", "Sales", "Support")
PURCHASES = (
    *("Client lunch", "Conference ticket", "Courier", "Desk lamp", "Headset", "Hotel, two nights", "Keyboard"),
    *("Monitor arm", "Parking", "Printer toner", "Reference books", "Software licence", "Taxi", "Train fare"),
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")


@dataclass(frozen=True)
class Workbook:
    slug: str
    title: str
    owner: str
    table: Sequence[Sequence[str]]
    """Its first row holds the headings."""

    @property
    def cells(self) -> dict[str, str]:
        return {
            f"{column}{number}": text
            for number, row in zip(ROWS, self.table, strict=False)
            for column, text in zip(COLUMNS, row, strict=False)
        }

    def column(self, heading: str) -> list[str]:
        """Returns the addresses under a heading."""
        letter = COLUMNS[self.table[0].index(heading)]
        return [f"{letter}{number}" for number in ROWS[1 : len(self.table)]]


def workbooks(seed: Seed) -> dict[str, Workbook]:
    tables = {
        EXPENSES: ("Expense requests", _requests(seed, "open", range(4100, 4200), [""])),
        ARCHIVE: (
            "Expense requests (archive)",
            _requests(seed, "old", range(3900, 4000), ["Yes", "No"]),
        ),
        ROTA: ("Front desk rota", _rota(seed)),
    }
    return {
        slug: Workbook(slug, title, person(seed, f"sheet/{slug}").name, table)
        for slug, (title, table) in tables.items()
    }


def _requests(seed: Seed, name: str, numbers: range, decisions: Sequence[str]) -> list[list[str]]:
    stream = seed.stream(f"sheet/requests/{name}")
    rows = [
        [
            f"EX-{number}",
            person(seed, f"sheet/{number}").name,
            stream.choice(TEAMS),
            stream.choice(PURCHASES),
            f"£{stream.randrange(600, 48_000) / 100:.2f}",
            stream.choice(decisions),
        ]
        for number in sorted(stream.sample(numbers, REQUEST_COUNT))
    ]
    return [[ID_HEADING, "Employee", "Team", "Item", "Amount", APPROVED_HEADING], *rows]


def _rota(seed: Seed) -> list[list[str]]:
    weeks = (
        [f"Week {week}", *(person(seed, f"sheet/rota/{week}/{day}").first_name for day in _WEEKDAYS)]
        for week in range(1, 13)
    )
    return [["Week", *_WEEKDAYS], *weeks]
