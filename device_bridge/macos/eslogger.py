"""Parses the output of `eslogger`: one JSON object a line, for every process on the Mac."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from device_bridge.errors import DeviceError
from device_bridge.macos.state import FileWrite
from device_bridge.tcc import TccRow

EVENTS = ("write", "close", "create", "rename", "unlink", "truncate", "tcc_modify")

_LEFT_OUT = "left_out"
_NUMBER = re.compile(rb'"global_seq_num":\s*(\d+)')
_SERVICE_PREFIX = "kTCCService"
_ROW_DELETED = 3


@dataclass
class Message:
    """A message is one line, or a run of lines that `filter_lines` left out."""

    first: int
    last: int
    """eslogger numbers its messages, so a gap shows that it lost some."""
    writes: list[FileWrite] = field(default_factory=list)
    tcc_changes: list[TccRow] = field(default_factory=list)


def read_messages(text: str) -> list[Message]:
    if not text.strip():
        raise DeviceError("it is empty")
    messages = []
    for number, line in enumerate(text.split("\n"), start=1):
        try:
            messages += [_message(json.loads(line))] if line.strip() else []
        except json.JSONDecodeError:
            raise DeviceError(f"line {number} is cut short, or is not JSON") from None
        except KeyError as error:
            raise DeviceError(f"line {number} has no {error}") from None
        except (TypeError, AttributeError, ValueError) as error:
            raise DeviceError(f"line {number} is not in a known form: {error}") from None
    return messages


def filter_lines(lines: Iterable[bytes], words: Collection[bytes]) -> Iterator[bytes]:
    """Yields the lines with any of the words. The rest name the user's own files, so only their numbers are kept."""
    run: list[int] = []
    for line in lines:
        if not line.endswith(b"\n"):  # it is still being written
            break
        found = None if any(word in line for word in words) else _NUMBER.search(line)
        if run and not (found and int(found[1]) == run[1] + 1):
            yield _left_out(run)
            run = []
        if found:
            run = [run[0] if run else int(found[1]), int(found[1])]
        else:
            yield line
    if run:
        yield _left_out(run)


def _left_out(run: list[int]) -> bytes:
    return json.dumps({_LEFT_OUT: run}).encode() + b"\n"


def _message(line: Any) -> Message:
    if _LEFT_OUT in line:
        first, last = map(int, line[_LEFT_OUT])
        return Message(first, last)
    if line["schema_version"] != 1:
        raise ValueError(f"its schema version is {line['schema_version']}")
    [(kind, event)] = line["event"].items()
    at, number = datetime.fromisoformat(line["time"]), int(line["global_seq_num"])
    executable = line["process"]["executable"]["path"]
    writes = [FileWrite(at=at, event=kind, path=path, executable=executable) for path in _changed_paths(kind, event)]
    is_decision = kind == "tcc_modify" and event["update_type"] != _ROW_DELETED
    return Message(number, number, writes, [_decision(event, at)] if is_decision else [])


def _changed_paths(kind: str, event: Any) -> list[str]:
    match kind:
        case "write" | "unlink" | "truncate":
            return [event["target"]["path"]]
        case "close" if event["modified"] or event.get("was_mapped_writable"):
            return [event["target"]["path"]]
        case "create":
            return [_destination(event)]
        case "rename":
            return [event["source"]["path"], _destination(event)]
    return []


def _destination(event: Any) -> str:
    if event["destination_type"] == 0:
        return str(event["destination"]["existing_file"]["path"])
    new = event["destination"]["new_path"]
    return f"{new['dir']['path'].rstrip('/')}/{new['filename']}"


def _decision(event: Any, at: datetime) -> TccRow:
    return TccRow(
        service=_SERVICE_PREFIX + event["service"].removeprefix(_SERVICE_PREFIX),
        client=event["identity"],
        auth_value=event["right"],
        auth_reason=event["reason"],
        last_modified=at,
    )
