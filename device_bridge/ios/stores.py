"""Reads the Core Data stores of Notes and Photos."""

import gzip
import zlib
from datetime import UTC, datetime, timedelta
from io import BytesIO
from pathlib import PurePosixPath

from device_bridge.databases import Database, Row, column
from device_bridge.errors import DeviceError
from device_bridge.ios.state import Asset, Note

SEEDED_SUFFIX = ".png"

_EPOCH = datetime(2001, 1, 1, tzinfo=UTC)
_RECENTLY_DELETED = 1
_PATH_TO_TEXT = (2, 3, 2)
"""These protobuf fields are the document, its note, and the note's text."""
_VARINT, _DELIMITED, _FIXED_SIZES = 0, 2, {1: 8, 5: 4}
_MAX_NOTE_SIZE = 2**24


def read_notes(database: Database) -> list[Note]:
    objects = {column(row, "Z_PK"): row for row in database.rows("ZICCLOUDSYNCINGOBJECT")}
    bodies = {column(row, "ZNOTE"): column(row, "ZDATA") for row in database.rows("ZICNOTEDATA")}
    return [
        _note(row, bodies[key], objects.get(column(row, "ZFOLDER"), {}))
        for key, row in objects.items()
        if key in bodies and not row.get("ZMARKEDFORDELETION")
    ]


def note_text(body: bytes) -> str:
    try:
        with gzip.open(BytesIO(body)) as file:
            message = file.read(_MAX_NOTE_SIZE + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise DeviceError(f"a note's body is cut short, or is not gzip: {error}") from None
    if len(message) > _MAX_NOTE_SIZE:
        raise DeviceError(f"a note's body unpacks to more than {_MAX_NOTE_SIZE // 2**20} MiB")
    for number in _PATH_TO_TEXT:
        message = _field(message, number)
    return message.decode()


def read_assets(database: Database) -> list[Asset]:
    """Returns the photos, oldest first. Only seeded ones lose their extension: a simulator has its own IMG_0004.JPG."""
    names = {column(r, "ZASSET"): column(r, "ZORIGINALFILENAME") for r in database.rows("ZADDITIONALASSETATTRIBUTES")}
    assets = [
        Asset(
            local_identifier=f"{column(row, 'ZUUID')}/L0/001",
            name=_photo_name(names.get(column(row, "Z_PK")) or column(row, "ZFILENAME")),
            created=_parse_time(column(row, "ZDATECREATED")),
        )
        for row in database.rows("ZASSET")
        if not column(row, "ZTRASHEDSTATE")
    ]
    return sorted(assets, key=lambda asset: asset.created)


def _photo_name(file_name: object) -> str:
    path = PurePosixPath(str(file_name))
    return path.stem if path.suffix.lower() == SEEDED_SUFFIX else path.name


def _note(row: Row, body: object, folder: Row) -> Note:
    """Builds a note. A locked note's body is encrypted, so it gets only its title."""
    if body is None or row.get("ZISPASSWORDPROTECTED"):
        text = column(row, "ZTITLE1") or ""
    elif isinstance(body, bytes):
        text = note_text(body)
    else:
        raise DeviceError("a note's body is not a blob")
    return Note(
        identifier=column(row, "ZIDENTIFIER"),
        text=text,
        modified=_parse_time(column(row, "ZMODIFICATIONDATE1", "ZMODIFICATIONDATE")),
        is_deleted=folder.get("ZFOLDERTYPE") == _RECENTLY_DELETED,
    )


def _parse_time(seconds: object) -> datetime:
    if not isinstance(seconds, int | float | None):
        raise DeviceError(f"{seconds!r} is not a Core Data date")
    return _EPOCH + timedelta(seconds=seconds or 0)


def _field(message: bytes, wanted: int) -> bytes:
    stream = BytesIO(message)
    while stream.tell() < len(message):
        number, kind = divmod(_varint(stream), 8)
        if kind == _VARINT:
            _varint(stream)
        elif kind == _DELIMITED or kind in _FIXED_SIZES:
            value = _take(stream, _FIXED_SIZES.get(kind) or _varint(stream))
            if (number, kind) == (wanted, _DELIMITED):
                return value
        else:
            break
    raise DeviceError("a note's body has no text where Notes keeps it")


def _varint(stream: BytesIO) -> int:
    value = 0
    for shift in range(0, 64, 7):
        [byte] = _take(stream, 1)
        value |= (byte & 0x7F) << shift
        if byte < 0x80:
            return value
    raise DeviceError("a note's body is not a protobuf message")


def _take(stream: BytesIO, size: int) -> bytes:
    if size > _MAX_NOTE_SIZE or len(taken := stream.read(size)) < size:
        raise DeviceError("a note's body is cut short")
    return taken
