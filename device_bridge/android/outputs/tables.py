"""Parses the rows of `content query`, and those that `sqlite3` prints for the launcher and the media store."""

import re
from collections.abc import Sequence

from device_bridge.android.outputs.lines import checked_output, line_of
from device_bridge.android.windows import AppPair
from device_bridge.errors import DeviceError

FAVORITES = "select _id, itemType, container, rank, intent from favorites"
MEDIA_GRANTS = "select owner_package_name, file_id from media_grants"
_APP_PAIR = "10"
_RANKS_A_SIDE = 65536

Row = dict[str, str | None]


def parse_rows(text: str, columns: Sequence[str] = ()) -> list[Row]:
    """Parses rows. Nothing is escaped, so only with `columns` may the last value hold any text.

    Blank lines at the end of a value are dropped.
    """
    if checked_output(text).strip() == "No result found.":
        return []
    lead, *parts = re.split(r"^Row: (\d+) ", text, flags=re.MULTILINE)
    if lead.strip() or parts[::2] != [str(number) for number in range(len(parts) // 2)]:
        raise DeviceError("it is not a whole list of rows.")
    rows = [_row(re.sub(r"\n\s*\Z", "", body), columns) for body in parts[1::2]]
    if any(row.keys() != rows[0].keys() for row in rows):
        raise DeviceError("its rows have different columns, so one is cut short.")
    return rows


def _row(body: str, columns: Sequence[str]) -> Row:
    columns = columns or re.findall(r"(?:^|, )(\w+)=", body)
    values = line_of("(?s)" + ", ".join(f"{name}=(.*?)" for name in columns), body, "a row with these columns")
    return {name: None if value == "NULL" else value for name, value in zip(columns, values.groups(), strict=True)}


def parse_app_pairs(text: str) -> list[AppPair]:
    lines = _lines(checked_output(text))
    rows = [line_of(r"(\d+)\|(\d+)\|(-?\d+)\|(-?\d+)\|(.*)", line, "a row of favorites").groups() for line in lines]
    pairs = []
    for pair_id in (row[0] for row in rows if row[1] == _APP_PAIR):
        members = sorted((int(rank), intent) for _, _, container, rank, intent in rows if container == pair_id)
        packages = [package for _, intent in members for package in re.findall(r"component=([\w.]+)/", intent)]
        if len(packages) != 2:
            raise DeviceError(f"the app pair {pair_id} has {len(packages)} apps.")
        pairs.append(AppPair(packages=(packages[0], packages[1]), stop=members[0][0] % _RANKS_A_SIDE))
    return pairs


def parse_media_grants(text: str) -> dict[str, list[int]]:
    grants: dict[str, list[int]] = {}
    for line in _lines(text):
        package, file_id = line_of(r"([\w.]+)\|(\d+)", line, "a row of media_grants").groups()
        grants.setdefault(package, []).append(int(file_id))
    return grants


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
