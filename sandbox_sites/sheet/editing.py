from collections.abc import Mapping

from episodes.sdk import Change, Episode, Event, log
from sandbox_sites.sheet.models import Cell
from sandbox_sites.sheet.workbooks import Workbook, workbooks


class CellEdited(Event, Change, name="sheet.cell_edited"):
    keyed_by = ("workbook", "address")

    workbook: str
    address: str
    text: str

    def stands(self, episode: Episode) -> bool:
        return self.text != workbooks(episode.seed)[self.workbook].cells.get(self.address, "")


def current_cells(episode: Episode, workbook: Workbook) -> dict[str, str]:
    return workbook.cells | dict(Cell.of(episode).filter(workbook=workbook.slug).values_list("address", "text"))


def changed_cells(episode: Episode, workbook: Workbook) -> dict[str, str]:
    """Returns the cells that are not as they were at the start, apart from spacing."""
    before, cells = workbook.cells, current_cells(episode, workbook)
    tidied = {address: " ".join(text.split()) for address, text in cells.items()}
    return {address: text for address, text in tidied.items() if text != before.get(address, "")}


def edit_cells(episode: Episode, workbook: Workbook, texts: Mapping[str, str]) -> None:
    before = current_cells(episode, workbook)
    for address, text in texts.items():
        if text != before.get(address, ""):
            Cell.of(episode).update_or_create(workbook=workbook.slug, address=address, defaults={"text": text})
            log(episode, CellEdited(workbook=workbook.slug, address=address, text=text))
