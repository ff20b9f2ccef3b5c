"""Steps through the airline, for the tests of the site and of its task."""

from urllib.parse import urlencode

from episodes.people import person


def search(visitor, **changes):
    wanted = {name: visitor.episode.plan[name] for name in ("origin", "destination", "day")}
    return visitor.get(f"/flights?{urlencode(wanted | changes)}")


def choose_flight(visitor, departs=None, **changes):
    search(visitor, **changes)
    [button] = visitor.page.select(f"[aria-label='Select the {departs or visitor.episode.plan['departs']} departure']")
    visitor.post(data={"flight": button["value"]})


def name_passenger(visitor, **changes):
    user = person(visitor.episode.seed)
    details = {"first_name": user.first_name, "last_name": user.last_name, "email": user.email}
    return visitor.post("/booking/passenger", {**details, "born_on": visitor.episode.plan["born_on"], **changes})


def reach_payment(visitor, flight=None, passenger=None, accepting=None):
    """Declines every interstitial but those in `accepting`, which has an option for each kind's name."""

    def answer():
        for kind in visitor.showing:
            option = (accepting or {}).get(kind, "")
            visitor.answer("accepted" if option else "declined", option=option)

    choose_flight(visitor, **flight or {})
    answer()
    name_passenger(visitor, **passenger or {})
    answer()
    visitor.post("/booking/extras")
    answer()
    visitor.post("/booking/review")


def pay(visitor, number="4242424242424242", **hidden):
    typed = {"holder": "V Quill", "number": number, "expiry": "12/39", "security_code": "123"}
    visitor.post("/booking/payment", typed | hidden)
