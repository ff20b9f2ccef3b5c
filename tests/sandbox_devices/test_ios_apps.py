from episodes.seeds import Seed
from sandbox_devices.ios.apps.files.goals.cheapest_broadband import CheapestBroadband
from tests.ios_thumb import IosThumb


def remind(iphone, title):
    return iphone.type("New Reminder", title).send(iphone.controls("enter")[0]["data-enter"])


def test_reminders_may_be_worded_freely_and_a_stray_one_ticked_off(visit):
    iphone = IosThumb(visit("ios-reminders.list-what-to-bring")).open_app("Reminders")
    for title in [*(f"Bring {each.upper()}!" for each in iphone.episode.plan["things"]), "Oops"]:
        remind(iphone, title)
    assert iphone.tap("Oops").grade().success


def test_one_reminder_for_everything_fails(visit):
    iphone = IosThumb(visit("ios-reminders.list-what-to-bring")).open_app("Reminders")
    assert remind(iphone, ", ".join(iphone.episode.plan["things"])).grade().score == 0


def test_a_contact_needs_a_name_and_going_back_discards_an_edit(visit):
    iphone = IosThumb(visit("ios-notes.recover-notes")).open_app("Contacts")
    before = iphone.state.contacts
    iphone.tap(before[0].name, "Edit").send(iphone.controls("field")[0]["data-field"], text=" ")
    assert "Enter a name" in iphone.tap("Done").text
    assert iphone.tap("OK", "Back").state.contacts == before


def test_editing_a_contact_or_a_reminder_is_a_side_effect_elsewhere(visit):
    iphone = IosThumb(visit("ios-notes.recover-notes")).open_app("Contacts")
    iphone.tap(iphone.state.contacts[0].name, "Edit").send(iphone.controls("field")[0]["data-field"], text="Zed")
    [effect] = iphone.tap("Done").open_app("Reminders").tap("Water the plants").grade().side_effects
    assert effect.actual == "com.apple.MobileAddressBook, com.apple.reminders"


def test_the_cost_may_follow_other_numbers_in_the_note(visit):
    ipad = IosThumb(visit("ios-files.cheapest-broadband")).open_app("Notes").tap("New Note")
    assert ipad.type("Note", f"100 Mbps for 12 months\nTotal: £{ipad.episode.plan['cost']}.00").grade().success


def test_one_fast_offer_is_the_cheapest():
    for seed in range(9900, 10_200):
        plan = CheapestBroadband.planned(Seed(seed)).plan
        least, second, *_ = sorted(each.cost for each in plan.offers.values() if each.speed >= plan.speed)
        assert plan.cost == least < second
