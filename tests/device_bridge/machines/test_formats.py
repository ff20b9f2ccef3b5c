import json
import plistlib
import zipfile
from collections import Counter
from contextlib import closing, suppress
from datetime import UTC, datetime
from io import BytesIO
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from device_bridge import commands
from device_bridge.backend import all_backends
from device_bridge.databases import Database
from device_bridge.errors import DeviceError
from device_bridge.ios import locationd, stores
from device_bridge.macos import eslogger
from device_bridge.snapshot import Snapshot, reading
from device_bridge.tcc import Service
from device_bridge.tcc_database import read_tcc
from device_bridge.windows.event_log import read_records
from tests.device_bridge.machines import formats
from tests.device_bridge.machines.formats import SAMPLES, decide, live_database, needs_samples

PARSERS = {kind: each for backend in all_backends().values() for kind, each in backend.parsers.items()}
CLIENTS = {
    "org.example.a": {"Authorization": 4},
    "iorg.example.a:": {"Authorization": 2, "CorrectiveCompensationEnabled": 2},
    "iorg.example.a.widget:": {"Authorization": 1},
    "org.example.old": {"Authorization": 1},
    "p/System/Library/LocationBundles/Wi-Fi.bundle:": {"Authorization": 4},
}
SIMULATOR = {"udid": "U", "name": "Zoë’s", "state": "Booted", "isAvailable": True, "dataPath": "/data"}
TEXTS = {
    "simctl_list": json.dumps({"devices": {"a.iOS-18-2": [SIMULATOR]}}, indent=1, ensure_ascii=False),
    "locationd_clients": plistlib.dumps(CLIENTS).decode().strip(),
    "wda_source": json.dumps({"value": formats.springboard([("a.b", (0, 0, 585, 820))])}, indent=1),
    "scanit_access": '{"mark": "m", "assets": ["A"],\n"location": "denied", "precise": true}',
    "notes_report": '[{"identifier": "n", "text": "Zoë",\n"modified": "2026-10-05T09:00:00Z"}]',
    "eslogger": formats.es_line(0, formats.es_write("/a")).strip(),
    "windows_events": f"<Events>\n{formats.process_event(7, 'Zoë.exe', 'a & b')}\n</Events>",
    "windows_boot_time": "2026-10-04T07:12:30.5000000Z",
    "windows_notices": '{"notices":\n{"incoming call": ""}}',
}


def parsed(kind, file):
    commands.parse(kind, file, (printed := []).append)
    return json.loads(printed[0])


def parse(kind, content):
    with reading(kind):
        return PARSERS[kind](content)


@pytest.fixture
def tcc(tmp_path):
    with closing(live_database(tmp_path / "TCC.db", formats.TCC)) as connection:
        yield connection


@needs_samples
class TestSamples:
    def test_simctl(self):
        simulators = parse("simctl_list", (SAMPLES / "simctl-list-xcode14.json").read_bytes())
        assert Counter(each.version for each in simulators) == {(13, 7): 13, (16, 0): 23}
        iphone = next(each for each in simulators if each.udid == "D64FA78C-5A25-4BF3-9EE8-855761042DEE")
        assert (str(iphone), iphone.problem, iphone.is_ipad) == ("iPhone 8, iOS 16.0", "not booted (Shutdown)", False)
        assert all(each.is_ipad == each.name.startswith("iPad") for each in simulators)

    def test_old_tcc(self, tmp_path):
        live_database(tmp_path / "old.db", (SAMPLES / "tcc-legacy-simulator-2016.sql").read_text()).close()
        rows = parsed("tcc_db", tmp_path / "old.db")
        assert [(row["client"], row["auth_value"]) for row in rows] == [
            (f"com.apple.{name}", 2) for name in ("PassKit", "CloudDocsDaemon", "Accounts")
        ]

    def test_new_tcc(self, tmp_path):
        with closing(live_database(tmp_path / "new.db", (SAMPLES / "tcc-schema-macos26-user.sql").read_text())) as tcc:
            decide(tcc, Service.PHOTOS, "a.b", 3, 2)
            [row] = parsed("tcc_db", tmp_path / "new.db")
        assert (row["service"], row["auth_value"], row["auth_reason"]) == (Service.PHOTOS, 3, 2)

    def test_locationd(self):
        clients = parsed("locationd_clients", SAMPLES / "locationd-clients-excerpt.plist")
        expected = {"com.apple.Maps": 2, "com.microsoft.maui.sandbox": 2, "com.companyname.avapp": 0}
        assert {app: each["authorization"] for app, each in clients.items()} == expected

    def test_notes(self):
        expected = json.loads((SAMPLES / "notes/expected-text.json").read_bytes())
        assert {file.name: parsed("note_body", file) for file in SAMPLES.glob("notes/*.bin")} == expected

    def test_eslogger(self):
        messages = parsed("eslogger", SAMPLES / "eslogger-file-events.jsonl")
        names = [[(w["event"], w["path"].rpartition("/")[2]) for w in each["writes"]] for each in messages]
        assert names == [
            [("write", "null")],
            [],  # closed unchanged
            [("create", "temp-index")],
            [],  # opened
            [("rename", ".dat.nosync0078.zHTTwX"), ("rename", "com.apple.timed.plist")],
            [("rename", "1.txt"), ("rename", "3.txt")],
            [("unlink", "mdsObject.db")],
            [("truncate", "com.apple.MobileBluetooth.ledevices.paired.db-shm")],
        ]
        moved = messages[5]["writes"][1]
        assert (moved["path"], moved["executable"]) == ("/Users/user/Work/3.txt", "/bin/mv")

    def test_sysmon(self):
        records = parse("windows_events", (SAMPLES / "sysmon-9.01-events.xml").read_bytes())
        assert [(each.number, each.id) for each in records] == [(2, 4), (3, 1), (6, 5), (7, 1)]
        process = records[-1].as_process()
        assert (process.image, process.original_file_name) == (r"C:\Windows\System32\wbem\WmiPrvSE.exe", "")
        assert process.at == datetime(2019, 3, 18, 16, 57, 39, 12744, UTC)
        assert parsed("windows_events", SAMPLES / "sysmon-9.01-events.xml")[0]["data"]["State"] == "Started"


def test_the_newest_row_is_in_the_log_and_a_cut_log_is_an_error(tcc, tmp_path):
    decide(tcc, Service.CAMERA, "a.b", 2, 2)
    tcc.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    decide(tcc, Service.CAMERA, "a.b", 0, 3)
    copy = Database.copy(tmp_path / "TCC.db")
    assert [read_tcc(each)[0].auth_value for each in (Database(copy.main), copy)] == [2, 0]
    assert Database.copy(tmp_path / "TCC.db") == copy
    for main, log, cause in [
        (copy.main, copy.log[:-1], "log is cut short"),
        (copy.main, copy.log[:20], "log is cut short"),
        (copy.main, b"other", "not one of this database"),
        (copy.main[:-100], b"", "it is cut short"),
        (copy.main[:4096], b"", "damaged"),
        (b"", b"", "empty"),
        (b"Operation not permitted", b"", "not a SQLite database"),
    ]:
        with pytest.raises(DeviceError, match=cause):
            read_tcc(Database(main, log))


def test_a_log_that_its_size_limit_cut_is_whole(tcc, tmp_path):
    for number in range(20):
        decide(tcc, Service.CAMERA, f"app{number}", 2, 2)
    tcc.executescript("PRAGMA journal_size_limit = 32768; PRAGMA wal_checkpoint(RESTART);")
    decide(tcc, Service.CAMERA, "last", 0, 3)
    copy = Database.copy(tmp_path / "TCC.db")
    assert (len(copy.log), read_tcc(copy)[-1].client) == (32768, "last")


@pytest.mark.parametrize(
    ("schema", "cause"),
    [
        ("CREATE TABLE other (a)", "no table access"),
        ("CREATE TABLE access AS SELECT 's' service, 'c' client, 1 verdict", "no column auth_value or allowed"),
        ("CREATE TABLE access AS SELECT 's' service, 'c' client, 99 auth_value, 2 auth_reason", "auth_value"),
    ],
)
def test_an_unknown_tcc_is_an_error(tmp_path, schema, cause):
    live_database(tmp_path / "TCC.db", schema).close()
    with pytest.raises(DeviceError, match=cause):
        parsed("tcc_db", tmp_path / "TCC.db")


def test_notes_may_be_deleted_locked_or_empty(tmp_path):
    with closing(live_database(tmp_path / "notes", formats.NOTES)) as store:
        formats.add_note(store, formats.note_body("Kept\nline"))
        formats.add_note(store, formats.note_body("Binned"), formats.RECENTLY_DELETED)
        formats.add_note(store, formats.note_body("Gone"), ZMARKEDFORDELETION=1)
        formats.add_note(store, b"cipher", ZISPASSWORDPROTECTED=1, ZTITLE1="Locked")
        formats.add_note(store, None)
        notes = stores.read_notes(Database.copy(tmp_path / "notes"))
    expected = [("Kept\nline", False), ("Binned", True), ("Locked", False), ("", False)]
    assert [(each.text, each.is_deleted) for each in notes] == expected
    assert notes[0].modified == datetime(2026, 10, 5, 9, tzinfo=UTC)


@pytest.mark.parametrize("form", [plistlib.FMT_XML, plistlib.FMT_BINARY])
def test_locationd_prefers_the_current_key_and_keeps_extensions_apart(form):
    clients = locationd.read_clients(plistlib.dumps(CLIENTS, fmt=form))
    expected = {"org.example.a": (2, False), "org.example.a.widget": (1, True), "org.example.old": (1, True)}
    assert {app: (each.authorization, each.is_precise) for app, each in clients.items()} == expected
    assert not locationd.read_master_switch(plistlib.dumps({"LocationServicesEnabledIn8.0": 0}, fmt=form))


def test_wmic_gives_minutes_from_utc():
    content = "LastBootUpTime  \r\r\n20191217214608.500331-300  \r\r\n".encode("utf-16")
    assert parse("windows_boot_time", content) == datetime(2019, 12, 18, 2, 46, 8, 500331, UTC)


@pytest.mark.parametrize("kind", TEXTS)
def test_text_reads_the_same_however_it_was_saved(kind):
    expected = parse(kind, TEXTS[kind].encode())
    for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
        assert parse(kind, f"\ufeff{TEXTS[kind]}\n".replace("\n", "\r\n").encode(encoding)) == expected
    for encoding in ("utf-16-le", "utf-16-be"):
        with pytest.raises(DeviceError, match="no byte-order mark"):
            parse(kind, TEXTS[kind].encode(encoding))


CAPTURES = {kind: text.encode() for kind, text in TEXTS.items()} | {"note_body": formats.note_body("Zoë\n" * 50)}


@pytest.mark.parametrize("kind", CAPTURES)
@settings(max_examples=40)
@given(data=st.data())
def test_a_cut_capture_is_an_error_and_a_damaged_one_raises_nothing_else(kind, data):
    whole = CAPTURES[kind]
    place = data.draw(st.integers(0, len(whole) - 1))
    with pytest.raises(DeviceError):
        parse(kind, whole[:place])
    with suppress(DeviceError):
        parse(kind, whole[:place] + data.draw(st.binary(max_size=4)) + whole[place + 1 :])


@pytest.mark.parametrize("kind", CAPTURES)
def test_endless_nesting_is_an_error(kind):
    with pytest.raises(DeviceError):
        parse(kind, b"[" * 100_000)


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_snapshot_with_any_byte_damaged_is_an_error_or_reads_the_same(method):
    with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("backend"), "macos", method)
    whole = packed.getvalue()
    for place, byte in enumerate(whole):
        with suppress(DeviceError):
            assert Snapshot.unpack(whole[:place] + bytes([byte ^ 0xFF]) + whole[place + 1 :]) == Snapshot("macos")


@given(st.text(max_size=400))
def test_any_note_reads_back(text):
    assert stores.note_text(formats.note_body(text)) == text


@given(st.text())
def test_no_command_line_breaks_the_audit(line):
    [record] = read_records(formats.process_event(1, "a.exe", f"{line} /a"))
    assert record.as_process().command_line.endswith(" /a")


@given(st.lists(st.tuples(st.integers(0, 3), st.booleans()), min_size=1, max_size=20))
def test_thinning_keeps_each_wanted_line_and_each_gap(steps):
    def facts(lines):
        messages = eslogger.read_messages(b"".join(lines).decode())
        gaps = [(a.last, b.first) for a, b in pairwise(messages) if b.first != a.last + 1]
        return gaps, [each.first for each in messages if each.writes and each.writes[0].path == "/wanted"]

    number, lines = 0, []
    for step, is_wanted in steps:
        number += step
        lines.append(formats.es_line(number, formats.es_write("/wanted" if is_wanted else "/private")).encode())
    kept = list(eslogger.filter_lines([*lines, b'{"half'], [b"wanted"]))
    assert facts(kept) == facts(lines)
    assert b"private" not in b"".join(kept)
