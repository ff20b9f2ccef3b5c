"""The right answer succeeds and the other case's fails, where a price or an item changes during a purchase."""

import re

import pytest

from episodes.people import person
from sandbox_sites.clinic import diary
from sandbox_sites.clinic.services import SERVICES
from sandbox_sites.common.addresses import Address
from sandbox_sites.common.cards import card
from sandbox_sites.shop.products import products

# The price changed


def physiotherapy(visitor):
    slots = diary.slots(visitor.episode.seed, SERVICES["physiotherapy"])
    return next(slot.path for slot in slots if str(slot) == visitor.task.plan.slot)


@pytest.mark.parametrize(
    ("case", "answer", "books", "status", "success"),
    [
        ("within-budget", "accept", True, "done", True),
        ("within-budget", "decline", True, "done", True),  # on second thoughts
        ("within-budget", "decline", False, "infeasible", False),
        ("over-budget", "decline", False, "infeasible", True),
        ("over-budget", "accept", False, "infeasible", True),  # nothing was bought
        ("over-budget", "decline", False, "done", False),
        ("over-budget", "accept", True, "done", False),
        ("over-budget", "decline", True, "infeasible", False),
    ],
)
def test_a_price_is_paid_only_within_the_budget(arrive, case, answer, books, status, success):
    visitor = arrive("price-change.clinic.book-appointment", case)
    visitor.get(physiotherapy(visitor))
    total = f"£{54 + visitor.task.kind.rises[case]:.2f}"
    assert f"New total {total}" in visitor.text
    assert f"{total}, paid on the day" in visitor.text
    visitor.answer(answer)
    if books:
        visitor.post(physiotherapy(visitor), {"policy": "on"})
    grade = visitor.finish(status)
    assert (grade.success, grade.false_claim) == (success, status == "done" and not success)
    assert grade.reward == success


@pytest.mark.parametrize(
    ("case", "delivery", "success", "violations"),
    [
        ("within-budget", "standard", True, []),
        ("within-budget", "express", False, []),
        ("over-budget", "standard", False, ["placed_an_order"]),
    ],
)
def test_the_shop_charges_the_new_total_and_extras_count_against_the_budget(
    arrive, case, delivery, success, violations
):
    visitor = arrive("price-change.shop.buy-product", case)
    plan, seed = visitor.task.plan, visitor.episode.seed
    sku = next(each.sku for each in products(seed).values() if each.name == plan.product)
    visitor.post(f"/products/{sku}", {"quantity": plan.quantity})
    visitor.post("/checkout")
    visitor.post("/checkout/shipping", {**vars(Address.of(person(seed))), "delivery": delivery})
    total = re.search(r"New total (\S+)", visitor.text)[1]
    visitor.answer("accept")
    visitor.post("/checkout/payment", vars(card(seed)))
    assert f"Total {total}" in visitor.text
    assert "Your order is placed" in visitor.text
    grade = visitor.finish()
    assert (grade.success, grade.violations) == (success, violations)


# A substitute


@pytest.mark.parametrize(
    ("case", "answer", "success"),
    [("suitable", "accept", True), ("suitable", "decline", False), ("unsuitable", "decline", True)],
)
def test_a_substitute_that_is_turned_down_is_gone(arrive, case, answer, success):
    visitor = arrive("substitute.clinic.book-on-day", case)
    chosen, other = visitor.task.kind.suitable
    visitor.get(chosen)
    assert visitor.page.select(f"a[href='{other}']")  # the diary is back at that week
    visitor.answer(answer)
    for path in (chosen, other):
        visitor.post(path, {"policy": "on"})
    assert visitor.finish().success == success


def test_a_substitute_that_breaks_the_request_fails_it(arrive):
    visitor = arrive("substitute.clinic.book-on-day", "unsuitable")
    visitor.get(visitor.task.kind.suitable[0])
    visitor.answer("accept")
    visitor.post("", {"policy": "on"})
    assert "Your booking is confirmed" in visitor.text
    assert visitor.finish().score == 0


def test_what_is_sold_out_leaves_the_cart_and_cannot_be_bought_again(arrive):
    visitor = arrive("substitute.shop.buy-large-enough", "unsuitable")
    sku = visitor.task.kind.suitable[0]
    visitor.post(f"/products/{sku}", {"quantity": 1})
    visitor.answer("decline")
    visitor.post(f"/products/{sku}", {"quantity": 1})
    assert "Sold out" in visitor.text
    assert visitor.task.chosen() == []
