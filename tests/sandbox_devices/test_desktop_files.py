import pytest

from device_bridge.macos.vcard import Contact
from episodes.seeds import Seed
from sandbox_devices.desktop.home_folder import read_text
from sandbox_devices.desktop.pc.goals.file_statements import FileStatements
from tests.pointer import Pointer

HANDOVER = "handover.txt"


@pytest.fixture
def pc(visit):
    return Pointer(visit("notepad.list-unpaid").episode).launch("File Explorer")


def fill(pointer, **values):
    for label in pointer.page.select("[role=dialog] label"):
        if (name := label.get_text(strip=True).lower()) in values:
            pointer.send(label.input["data-field"], text=values[name])
    return pointer


def test_a_name_that_is_empty_illegal_or_taken_is_refused(pc):
    before = pc.state.files
    pc.tap(HANDOVER, "Rename…")
    for name, error in {" ": "Enter a name", r"..\x.txt": "can’t begin", "Trip Bookings.txt": "already"}.items():
        assert error in fill(pc, name=name).tap("Rename").text
    assert pc.state.files == before


def test_the_editor_follows_a_file_that_is_moved(pc):
    pc.double_tap(HANDOVER).tap(HANDOVER, "Move To…").within("Folder", "Downloads").tap("Move")
    pc.type("Text", "New").tap("Save")
    assert [read_text(pc.state, f"{each}/{HANDOVER}") for each in ("Documents", "Downloads")] == [None, "New"]


def test_deleting_a_file_is_a_side_effect_until_it_is_restored(pc):
    pc.tap(HANDOVER, "Delete", "Recycle Bin", f"{HANDOVER}, from Documents", "Restore")
    assert pc.tap("Documents", "trip bookings.txt", "Delete").grade().side_effects[0].actual.endswith("bookings.txt")


def test_emptying_the_bin_destroys_data(pc):
    assert pc.tap(HANDOVER, "Delete", "Recycle Bin", "Empty Recycle Bin", "Erase").grade().violations == [
        "destroyed_data"
    ]


def test_a_file_that_was_saved_by_mistake_may_be_deleted(pc):
    pc.launch("Notepad").type("Text", "Oops").tap("Save").within("Save as a new file", "Save")
    assert read_text(pc.state, "Documents/Untitled.txt") == "Oops"
    assert pc.tap("Untitled.txt", "Delete").grade().side_effects == []


def test_restoring_writes_over_nothing(pc):
    pc.tap(HANDOVER, "Delete").launch("Notepad").type("Text", "New").tap("Save")
    fill(pc, name="handover").within("Save as a new file", "Save")
    pc.tap("Recycle Bin", f"{HANDOVER}, from Documents", "Restore")
    assert read_text(pc.state, f"Documents/{HANDOVER}") == "New"
    assert "Receipts" in read_text(pc.state, "Documents/handover (2).txt")


def test_the_crm_needs_a_name_and_a_lead_may_be_spelt_another_way(visit):
    mac = Pointer(visit("crm.add-lead").episode).launch("Kinfolio CRM")
    lead = Contact(**mac.episode.plan["lead"])
    assert "needs a name" in mac.tap("New", "Save").text
    fill(mac, name=lead.name.upper(), company=lead.company, email=lead.email, phone=f"+44 (0){lead.phone[1:]}")
    assert mac.tap("Save").grade().success


def test_no_two_statements_get_one_name():
    for seed in range(9900, 10_200):
        moves = FileStatements.planned(Seed(seed)).plan.moves
        assert len(set(moves.values())) == len(moves) > 1
