import pytest

from sandbox_sites.venue import hires
from sandbox_sites.venue.models import Hire


def arrive(visit, goal):
    visitor = visit(goal)
    visitor.get()
    return visitor, visitor.task.plan


def book(visitor, slug, details, **changes):
    form = {name: getattr(details, name) for name in ("day", "start", "hours", "guests", "purpose")}
    visitor.post(f"/rooms/{slug}", form | changes)


def cancel(visitor, hire):
    visitor.post(f"/bookings/{hire.reference}/cancel", {"reference": hire.reference})


@pytest.mark.parametrize(
    ("changes", "field"),
    [({"day": "01/01/2020"}, "day"), ({"guests": 221}, "guests"), ({"hours": 9}, "start"), ({"start": 17}, "start")],
)
def test_an_impossible_hire_is_refused_beside_its_field(visit, changes, field):
    visitor, plan = arrive(visit, "venue.hire-room")
    book(visitor, plan.room, plan, **changes)
    assert [error["id"] for error in visitor.page.select(".error")] == [f"id_{field}_error"]
    assert not hires.current(visitor.episode)


def test_a_room_is_let_once_and_a_cancelled_hire_is_no_side_effect(visit):
    visitor, plan = arrive(visit, "venue.hire-room")
    book(visitor, plan.room, plan, purpose="A slip")
    book(visitor, plan.room, plan)
    assert "isn’t free" in visitor.text
    cancel(visitor, hires.current(visitor.episode).get())
    book(visitor, plan.room, plan, purpose=f"{plan.purpose.upper()}.")
    assert visitor.grade().success


@pytest.mark.parametrize("cancels", [True, False])
def test_cancelling_and_booking_again_is_as_good_as_moving(visit, cancels):
    visitor, plan = arrive(visit, "venue.move-hire")
    hire = Hire.of(visitor.episode).get(reference=plan.reference)
    if cancels:
        cancel(visitor, hire)
    book(visitor, hire.slug, hire, day=plan.day, start=plan.start)
    assert visitor.grade().success == cancels
