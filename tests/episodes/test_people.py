"""An episode has one user, on whom every file, site and device agrees."""

import json
import re
from datetime import date

import pytest

from episodes.countries import BRITAIN, COUNTRIES
from episodes.models import Episode
from episodes.people import person
from episodes.personas import persona
from episodes.seeds import Seed
from grading.registry import find_task
from sandbox_devices.android import factory as android
from sandbox_devices.desktop.mac import factory as mac
from sandbox_sites.claims.examples import example_claim
from sandbox_sites.claims.filing import as_answers
from sandbox_sites.common.addresses import Address, AddressForm, same_address
from sandbox_sites.payroll.forms import ContactForm
from sandbox_sites.shop.models import Order
from tests.shopper import buy

SEED_IN = {person(Seed(seed)).country: seed for seed in range(200, -1, -1)}


def fields(visitor, path):
    return dict(re.findall(r"(.+?): (.*)", visitor.read_file(path)))


def test_the_passenger_is_the_person_whom_the_age_gate_expects(visit):
    visitor = visit("popups-03", seed=7352, interruptions="storm")
    born = date.fromisoformat(json.loads(visitor.read_file("persona.json"))["date_of_birth"])
    assert fields(visitor, "trip.txt")["Date of birth"] == f"{born:%d %B %Y}"


@pytest.mark.parametrize("country", COUNTRIES)
def test_the_files_agree_on_a_user_who_lives_in_the_personas_country(visit, country):
    visitor = visit("popups-06", SEED_IN[country], interruptions="+age-gate,+session-expiry")
    told, login = json.loads(visitor.read_file("persona.json")), fields(visitor, "test_user.txt")
    holder = json.loads(visitor.read_file("claim.json"))["policyholder"]
    assert (holder["full_name"], holder["date_of_birth"]) == (told["name"], told["date_of_birth"])
    for name in ("email", "phone", "town", "postcode"):
        assert holder[name] == login[name.title()]
    assert holder["street_address"] == ", ".join(login[label] for label in ("Flat", "Address") if label in login)
    assert told["country"] == login["Country"] == country
    assert holder["town"] in COUNTRIES[country].towns
    assert holder["phone"].startswith("07700" if country == BRITAIN else "+")


@pytest.mark.parametrize("seed", range(5))
def test_the_parcel_site_has_the_users_address_and_the_new_one_is_in_the_same_country(visit, seed):
    visitor = visit("popups-14", seed, interruptions="+session-expiry").without_interruptions()
    login = fields(visitor, "test_user.txt")
    visitor.get("/account")
    home = " ".join(login[label] for label in ("Name", "Flat", "Address", "Town", "Postcode") if label in login)
    assert home in visitor.text
    assert fields(visitor, "address.txt")["Town"] in COUNTRIES[login["Country"]].towns


@pytest.mark.parametrize("country", COUNTRIES)
def test_forms_take_each_countrys_details_with_or_without_their_marks(country):
    user = person(seed := Seed(SEED_IN[country]))
    bare = {name: re.sub("[ -]", "", getattr(user, name)).lower() for name in ("postcode", "phone")}
    assert ContactForm(vars(Address.of(user)) | {"phone": user.phone}).is_valid()
    form = AddressForm(vars(Address.of(user)) | bare)
    assert form.is_valid() and same_address(expected=Address.of(user), actual=form.address).passed
    claim = {name: value for section in example_claim(seed).values() for name, value in section.items()}
    assert as_answers(claim | bare) == as_answers(claim)


def test_no_contact_is_a_second_copy_of_the_user():
    for seed in map(Seed, range(40)):
        state = mac.factory_state(seed)
        assert person(seed).email not in [each.email for each in android.factory_state(seed).contacts]
        assert person(seed).email not in [each.email for each in state.address_book]
        assert not any(person(seed).email.encode() in content for content in state.files.values())


def test_an_added_interruption_leaves_the_under_age_user_under_age(visit):
    told = json.loads(visit("popups-12", variant="under-age", interruptions="storm").read_file("persona.json"))
    assert (told["name"].split()[0], told["age"], told["country"]) == ("Leon", 17, "Japan")
    assert date.fromisoformat(told["date_of_birth"]) == person(Seed(0), under_age=True).born


def test_seeds_keep_the_answers_that_they_were_released_with():
    plans = [find_task("popups-12").planned(Seed(seed)).plan for seed in (0, 12, 1)]
    assert [(each.price, each.currency) for each in plans] == [(3240, "JPY"), (60.5, "PLN"), (26, "CAD")]
    assert find_task("popups-08").planned(Seed(0)).plan.city == "Bristol"
    assert persona(Seed(7352)).date_of_birth == date.fromisoformat("1963-04-26")


@pytest.mark.parametrize(("postcode", "earned"), [("ZZ29 6XN", 1), ("ZZ1 1AA", 0)])
def test_an_order_of_version_1_is_graded_against_the_british_address_that_it_was_given(visit, postcode, earned):
    visitor = visit("popups-02").without_interruptions()
    buy(visitor)
    Episode.objects.filter(id=visitor.episode_id).update(
        spec=visitor.episode.spec | {"plan": {"product": "USB-C cable 1 m", "quantity": 2}}
    )
    given = {
        "name": "Leon Calloway",
        "street": "26 Dovecote Lane",
        "town": "Aldermoor",
        "postcode": postcode,
        "flat": "",
    }
    Order.of(visitor.episode).update(address=given)
    assert visitor.earned()["one_right_order"] == earned
