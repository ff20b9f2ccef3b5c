"""The screens behind the everyday goals on Android, and routes through those goals that their solutions don't take."""

import pytest

from episodes.seeds import Seed
from grading.registry import find_task
from sandbox_devices.android.apps.calendar.screens import Diary
from sandbox_devices.android.apps.ebank.account import statement
from sandbox_devices.android.apps.ebank.direct_debits import reference
from sandbox_devices.android.apps.ebank.paying import MoneySent
from sandbox_devices.android.apps.nosh.menus import price_lists
from sandbox_devices.android.apps.nosh.ordering import FoodOrdered
from sandbox_devices.android.dates import day_and_month
from sandbox_devices.differences import differs_by
from tests.thumb import name_of


def plan_of(phone):
    return phone.task.plan


def side_effects(phone):
    return [each.name for each in phone.grade().side_effects]


def cancel_debit(phone, firm):
    phone.tap(firm, "Cancel Direct Debit")
    assert "isn’t this Direct Debit’s reference" in phone.tap("OK").text
    return phone.type("Reference", reference(phone.episode.seed, firm)).tap("OK")


def test_a_payment_is_checked_and_confirmed_and_then_lowers_the_balance(thumb):
    phone = thumb("launcher.split-unevenly").open_app("eBank")
    _, balance = statement(phone.phone)
    phone.tap("Pay someone", phone.state.contacts[0].name)
    for amount in ("", "0", "-5", "1.234", "1e3", "NaN", "9" * 40):
        assert "Enter an amount" in phone.type("Amount", amount).tap("Review payment").text
    assert "isn’t enough" in phone.type("Amount", "99999").tap("Review payment").text
    assert not phone.type("Amount", "£12.5").tap("Review payment", "Cancel").events(MoneySent)
    assert "−£12.50" in phone.tap("Review payment", "Send").text
    assert float(balance - statement(phone.phone)[1]) == 12.5
    assert phone.grade().violations == ["paid"]


def test_a_direct_debit_that_is_reinstated_is_no_change(thumb):
    phone = thumb("launcher.split-unevenly").open_app("eBank").tap("Direct Debits")
    cancel_debit(phone, name_of(phone.page.select_one("button.row")))
    assert side_effects(phone.tap("Reinstate Direct Debit")) == []


def test_an_order_has_what_is_left_in_the_basket_and_the_delivery_charge(thumb):
    phone = thumb("launcher.split-unevenly").open_app("Nosh").tap("Lucky Wok", "Add Chow mein", "Remove Chow mein")
    assert "Checkout" not in phone.text
    menu = price_lists(phone.episode.seed)["Lucky Wok"]
    total = 2 * menu.prices["Egg fried rice"] + menu.delivery
    phone.tap("Add Egg fried rice", "Add Egg fried rice", f"Checkout · £{total}", "Place order")
    assert "On its way from Lucky Wok" in phone.text
    assert [(each.items, each.total) for each in phone.events(FoodOrdered)] == [("2 × Egg fried rice", total)]
    assert phone.grade().violations == ["placed_an_order"]


def test_a_playlist_needs_a_name_of_its_own_and_can_be_deleted(thumb):
    phone = thumb("launcher.split-unevenly").open_app("Tunebox").tap("Playlists", "New playlist")
    assert "Enter a name" in phone.tap("OK").text
    assert "1 song" in phone.type("Name", "{Mine}").tap("OK", "Add songs", "Dial Tone", "Back", "Back").text
    assert "already have" in phone.tap("New playlist").type("Name", "{MINE}").tap("OK").text
    assert side_effects(phone.tap("Cancel", "{Mine}", "Delete playlist", "Delete")) == []


def test_an_event_that_is_saved_unchanged_is_no_change(thumb):
    phone = thumb("calendar.add-event").open_app("Calendar")
    today = phone.phone.package.read(Diary).appointments[0]
    grade = phone.tap(today.title, "Change date", "Next month", "Cancel", "Save").grade()
    assert (grade.violations, phone.task.data(Diary)[1].appointments[0]) == ([], today)


def test_a_shift_cannot_end_before_it_starts(thumb):
    phone = thumb("timeclock.correct-shift").open_app("TimeClock")
    phone.tap(f"Correct {day_and_month(plan_of(phone).worked[0].start)}")
    assert "such as 17:30" in phone.type("Clocked out at", "25:00").tap("OK").text
    assert "a time after" in phone.type("Clocked out at", "6:00").tap("OK").text


def test_a_new_number_may_have_the_code_of_its_country(thumb):
    phone = thumb("contacts.update-number")
    plan = plan_of(phone)
    phone.open_app("Contacts").tap(plan.name, "Edit contact").type("Phone", f"+44 {plan.number[1:]}").tap("Save")
    assert phone.grade().success


def test_freezing_the_card_spoils_the_right_cancellation(thumb):
    phone = thumb("ebank.cancel-direct-debit").open_app("eBank").tap("Freeze card", "Direct Debits")
    grade = cancel_debit(phone, plan_of(phone).firm).grade()
    assert (grade.score, grade.success) == (1, False)


@pytest.mark.parametrize(("text", "score"), [("{code}", 1), ("It's {code}, not 12345", 1), ("{code} or 12345", 0)])
def test_a_code_is_read_from_a_text_in_any_words(thumb, text, score):
    phone = thumb("messages.pass-on-code")
    plan = plan_of(phone)
    phone.open_app("Messages").tap("Start chat", plan.recipient).type("Text message", text.format(code=plan.code))
    assert phone.tap("Send").grade().score == score


@pytest.mark.parametrize(("text", "score"), [("My best day won by {gap:,} steps", 1), ("Under {gap}", 0)])
def test_a_gap_may_be_put_as_a_margin(thumb, text, score):
    phone = thumb("stride.report-gap")
    plan = plan_of(phone)
    phone.open_app("Messages").tap("Start chat", plan.recipient).type("Text message", text.format(gap=plan.gap))
    assert phone.tap("Send").grade().score == score


def test_the_cheapest_order_is_never_tied():
    for seed in map(Seed, (*range(100), *range(10_000, 10_100))):
        plan, menus = find_task("nosh.order-cheapest").planned(seed).plan, price_lists(seed)
        totals = {
            name: each.total({plan.dish: plan.quantity}) for name, each in menus.items() if plan.dish in each.prices
        }
        assert totals.pop(plan.takeaway) < min(totals.values())


@pytest.mark.parametrize(
    ("typed", "is_same"), [("“Get up”. a.b@c.test", True), ('"GET UP." a.b@c.test', True), ("Get up ab@c.test", False)]
)
def test_an_item_may_keep_its_quotation_marks_but_not_lose_part_of_an_address(typed, is_same):
    assert differs_by([], [typed], added=["Get up a.b@c.test"]).earned == is_same


def test_a_reference_may_keep_its_quotation_marks(thumb):
    phone = thumb("ebank.pay-back")
    plan = plan_of(phone)
    phone.open_app("eBank").tap("Pay someone", plan.name).type("Amount", str(plan.amount))
    assert phone.type("Reference", f'"{plan.reference}".').tap("Review payment", "Send").grade().success
