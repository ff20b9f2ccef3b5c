from collections.abc import Mapping
from typing import Self

from episodes.changes import Change, latest
from episodes.events import Event, log
from episodes.models import Episode
from sandbox_sites.sheet.models import Cell
from sandbox_sites.sheet.workbooks import Workbook, workbooks


class CellEdited(Event, Change, name="sheet.cell_edited"):
    workbook: str
    address: str
    text: str

    @classmethod
    def standing(cls, episode: Episode, events: list[Self]) -> list[Self]:
        books = workbooks(episode.seed)
        last = latest(events, "workbook", "address")
        return [each for each in last if each.text != books[each.workbook].cells.get(each.address, "")]


def current_cells(episode: Episode, workbook: Workbook) -> dict[str, str]:
    return workbook.cells | dict(Cell.of(episode).filter(workbook=workbook.slug).values_list("address", "text"))


def edit_cells(episode: Episode, workbook: Workbook, texts: Mapping[str, str]) -> None:
    before = current_cells(episode, workbook)
    for address, text in texts.items():
        if text != before.get(address, ""):
            Cell.of(episode).update_or_create(workbook=workbook.slug, address=address, defaults={"text": text})
            log(episode, CellEdited(workbook=workbook.slug, address=address, text=text))
