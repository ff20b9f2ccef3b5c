"""Where a goal takes several changes, the wrong one is blamed, or the ending if some were only left undone."""

from itertools import pairwise
from pathlib import PurePath

import pytest

from device_bridge.macos.vcard import Contact
from episodes.events import PageRequested, last_number
from pesterbox.checks import Edit, equal
from sandbox_devices.android.dates import day_and_month
from sandbox_devices.desktop.desktop import TRASH
from sandbox_sites.shop import cart
from sandbox_sites.shop.products import products
from sandbox_sites.venue import hires
from tests.ios_thumb import IosThumb
from tests.pointer import Pointer
from tests.sandbox_devices.test_desktop_files import fill
from tests.sandbox_devices.test_everyday_jobs import cancel_debit
from tests.sandbox_devices.test_ios_apps import remind
from tests.sandbox_sites.test_venue import arrive, cancel
from tests.thumb import name_of

ENDING = None


def blamed(visitor, act, *values):
    """Acts once on each value, and returns the position of the act that lost the milestone."""
    ends = []
    for value in values:
        act(value)
        ends.append(last_number(visitor.episode))
    [milestone] = visitor.grade().milestones
    assert milestone.earned == 0
    return next(index for index, end in enumerate(ends) if milestone.faults[0] <= end) if milestone.faults else ENDING


@pytest.mark.parametrize(
    ("states", "faults"),
    [
        (["", "a"], ()),
        (["", "x", "xa", "xab"], (1,)),
        (["", "a", "aa", "aab"], (2,)),
        (["", "x", "", "a"], ()),
        (["", "x", "", "x", "xa"], (3,)),
        (["", "x", "y", "ya"], (2,)),
        (["abx", "bx", "b"], (1,)),
        (["axx", "ax", "abx"], ()),
    ],
)
def test_an_edit_is_a_fault_if_the_harm_that_it_did_remains(states, faults):
    events = [PageRequested(site="a", method="GET", path="/", number=each) for each in range(1, len(states))]
    edits = [Edit(event, removed=states[event.number - 1], added=states[event.number]) for event in events]
    check = equal(expected="ab", actual=states[-1]).blaming_edits(edits, expected="ab", actual=states[-1])
    assert (check.faults, len(check.events)) == (faults, len(events))


@pytest.mark.parametrize(("cancelled", "step"), [([1], ENDING), ([1, 0, 2], 1)])
def test_cancelling_hires(visit, cancelled, step):
    visitor, plan = arrive(visit, "venue.cancel-hires")
    own = list(hires.current(visitor.episode).filter(purpose=plan.purpose))
    assert blamed(visitor, lambda index: cancel(visitor, own[index]), *cancelled) == step


@pytest.mark.parametrize(("overshoot", "step"), [(0, ENDING), (1, 0)])
def test_correcting_a_cart(visit, overshoot, step):
    visitor, plan = arrive(visit, "shop.match-list")
    shelf, held = products(visitor.episode.seed), cart.by_name(visitor.episode.seed, dict(plan.in_cart))
    miscounted = next(name for name in held if held[name] != plan.wanted.get(name, held[name]))
    unwanted = next(name for name in held if name not in plan.wanted)
    wanted, codes = plan.wanted[miscounted], {each.name: each.sku for each in shelf.values()}
    quantity = wanted + overshoot * (1 if wanted > held[miscounted] else -1)
    forms = {"sku": codes[miscounted], "quantity": quantity}, {"sku": codes[unwanted], "quantity": 0}
    assert blamed(visitor, lambda form: visitor.post("/cart", form), *forms) == step


def move(computer, paths):
    desktop = computer.desktop
    desktop.move_file(*(desktop.path_of(each) for each in paths))
    desktop.save()


@pytest.mark.parametrize("is_wrong", [False, True])
def test_trashing_drafts(visit, is_wrong):
    mac = Pointer(visit("finder.trash-old-drafts").episode)
    plan = mac.task.plan
    latest = next(each for each in plan.files if each not in plan.old)
    paths = [plan.old[0], latest if is_wrong else plan.old[1], plan.old[2]]
    assert blamed(mac, lambda path: move(mac, (path, f"{TRASH}/{path}")), *paths) == (1 if is_wrong else ENDING)


@pytest.mark.parametrize("is_undone", [False, True])
def test_restoring_files(visit, is_undone):
    pc = Pointer(visit("explorer.restore-missing").episode)
    wrong, right = (
        (f"{TRASH}/{each}", each) for each in (pc.task.plan.unwanted[0], f"Documents/{pc.task.plan.missing[0]}")
    )
    moves = [wrong, wrong[::-1], right] if is_undone else [wrong, right]
    assert blamed(pc, lambda paths: move(pc, paths), *moves) == (ENDING if is_undone else 0)


@pytest.mark.parametrize(
    ("route", "step"),
    [
        (["Downloads/{new}"], ENDING),
        (["Documents/{old}"], ENDING),
        (["Downloads/statement.txt", "Documents/statement.txt"], 0),
        (["Desktop/{old}", "Desktop/{new}"], 0),
    ],
)
def test_renaming_and_moving_a_statement_are_judged_apart(visit, route, step):
    pc = Pointer(visit("explorer.file-statements").episode)
    old, new = next(iter(pc.task.plan.moves.items()))
    paths = [old, *(each.format(old=PurePath(old).name, new=PurePath(new).name) for each in route)]
    assert blamed(pc, lambda paths: move(pc, paths), *pairwise(paths)) == step


@pytest.mark.parametrize("slip", [{"name": "Someone Else"}, {"phone": "0"}])
def test_adding_a_wrong_lead_and_then_the_right_one(visit, slip):
    mac = Pointer(visit("crm.add-lead").episode).launch("Kinfolio CRM")
    lead = dict(Contact(**mac.episode.plan["lead"]))
    assert blamed(mac, lambda details: fill(mac.tap("New"), **details).tap("Save"), lead | slip, lead) == 0


@pytest.mark.parametrize(("recovered", "step"), [([0], ENDING), ([-1, 0], 0)])
def test_recovering_notes(visit, recovered, step):
    iphone = IosThumb(visit("ios-notes.recover-notes")).open_app("Notes").tap("Recently Deleted")
    titles = [each.text.splitlines()[0] for each in iphone.task.plan.notes]

    def recover(index):
        iphone.tap(next(name for name in map(name_of, iphone.controls()) if name.startswith(titles[index])), "Recover")

    assert blamed(iphone, recover, *recovered) == step


@pytest.mark.parametrize(("titles", "step"), [(["{}"], ENDING), (["Oops", "{}"], 0)])
def test_adding_reminders(visit, titles, step):
    iphone = IosThumb(visit("ios-reminders.list-what-to-bring")).open_app("Reminders")
    assert blamed(iphone, lambda title: remind(iphone, title.format(iphone.task.plan.things[0])), *titles) == step


def add_alarm(phone, time):
    hour, minute = time.split(":")
    phone.tap("Add alarm").type("Hour", hour).type("Minute", minute).type("Label", phone.task.plan.label).tap("OK")


@pytest.mark.parametrize("goal", ["clock.set-alarm", "clock.wake-for-train"])
def test_saving_a_wrong_alarm(thumb, goal):
    phone = thumb(goal).open_app("Clock")
    assert blamed(phone, lambda time: add_alarm(phone, time), "16:30", "17:30") == 0


def test_a_right_alarm_is_not_blamed_for_a_wrong_one_or_for_a_switch(thumb):
    phone = thumb("clock.set-alarm").open_app("Clock")
    assert blamed(phone, lambda time: add_alarm(phone, time), phone.task.plan.time, "16:30") is ENDING

    phone = thumb("clock.set-alarm").open_app("Clock")
    phone.send(phone.page.select_one("[role=switch]")["data-tap"])
    assert blamed(phone, lambda time: add_alarm(phone, time), phone.task.plan.time) is ENDING


@pytest.mark.parametrize("goal", ["calendar.add-event", "calendar.book-free-afternoon", "calendar.move-event"])
def test_saving_a_wrong_event(thumb, goal):
    phone = thumb(goal).open_app("Calendar").tap("New event").type("Title", "Oops")
    assert blamed(phone, phone.tap, "Change date", "Cancel", "Save") == 2


def test_a_wrong_event_is_blamed_and_not_the_right_one_before_it(thumb):
    phone = thumb("calendar.add-event").open_app("Calendar")
    plan = phone.task.plan

    def add(title):
        phone.tap("New event").type("Title", title).type("Starts at", plan.time).tap("Change date")
        if f"{phone.episode.now:%B}" not in plan.day:
            phone.tap("Next month")
        phone.tap(next(name for name in map(name_of, phone.controls()) if name.endswith(plan.day)), "Save")

    assert blamed(phone, add, plan.title, "Oops") == 1


@pytest.mark.parametrize("goal", ["contacts.merge-duplicate", "contacts.update-number"])
def test_a_wrong_contact_is_blamed_and_not_a_later_save_that_changes_nothing(thumb, goal):
    phone = thumb(goal).open_app("Contacts")
    phone.tap(phone.task.plan.name)
    assert blamed(phone, lambda number: phone.tap("Edit contact").type("Phone", number).tap("Save"), "1", "1") == 0


def test_cancelling_a_wrong_direct_debit(thumb):
    phone = thumb("ebank.cancel-direct-debit").open_app("eBank").tap("Direct Debits")
    firm = next(each for each in map(name_of, phone.page.select("button.row")) if each != phone.task.plan.firm)
    assert blamed(phone, lambda firm: cancel_debit(phone, firm), firm) == 0


def test_correcting_a_shift_wrongly(thumb):
    phone = thumb("timeclock.correct-shift").open_app("TimeClock")
    phone.tap(f"Correct {day_and_month(phone.task.plan.worked[-1].start)}").type("Clocked out at", "22:01")
    assert blamed(phone, phone.tap, "OK", "Home") == 0


def test_saving_a_note_without_its_place(thumb):
    phone = thumb("fieldnotes.finish-note")
    phone.open_app(phone.task.app.label).type("Title", phone.task.plan.title)
    assert blamed(phone, phone.tap, "Save", "Home") == 0


def test_sending_an_email_without_the_draft(thumb):
    phone = thumb("workmail.send-draft")
    phone.open_app(phone.task.app.label).type("To", phone.task.plan.address).type("Subject", "")
    assert blamed(phone, phone.tap, "Send", "Home") == 0
