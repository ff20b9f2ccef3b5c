import asyncio

import pytest

from episodes.seeds import Seed
from pesterbox import AsyncClient, actions
from pesterbox.looking import named, point_of
from pesterbox.user import User
from sandbox_devices.android import driver
from sandbox_devices.android.apps.contacts.driver import start_contact
from sandbox_devices.android.apps.contacts.goals.copy_address import STREET, address_under
from sandbox_devices.android.events import TextCopied, TextTransferred
from sandbox_sites.venue.hall import hall

HALL = hall(Seed(1))


def play(box, script):
    """The grade, and what was transferred."""

    async def episode():
        async with AsyncClient(box.url, box.api_key) as client:
            episode = await client.start("mobile-10", 1, tree=True, format="jpeg")
            await script(User(episode))
            events = [each.payload for each in await episode.events() if each.name == TextTransferred.event_name]
            return await episode.grade(), [(each["by"], each["text"]) for each in events]

    return asyncio.run(episode())


def test_dragging_the_selection_into_the_other_pane_solves_it(box):
    async def script(user):
        await driver.split(user, "Contacts", "Chrome")
        await start_contact(user, HALL.name)
        await driver.select_text(user, address := await address_under(user, STREET))
        path = [point_of(address), point_of(user.see("Address", role="field"))]
        await user.do(actions.Drag(path=path, hold_ms=800))
        await user.click("Save")

    grade, transfers = play(box, script)
    assert (grade.success, transfers) == (True, [("drop", HALL.street_address)])


def test_a_held_drag_selects_and_the_keys_share_the_toolbars_clipboard(box):
    async def script(user):
        await driver.open_app(user, "Chrome")
        left, top, width, height = (await address_under(user, STREET)).box
        await user.do(actions.Drag(path=[(left + 8, top + 8), (left + width - 8, top + height - 8)], hold_ms=800))
        await user.press("ctrl+c")
        await driver.open_app(user, "Contacts")
        await user.click("Create contact")
        await user.fill("Email", "ada lovelace")
        left, top, _, height = user.see("Email", role="field").box
        await user.do(actions.Click(x=left + 12, y=top + height // 2, hold_ms=800))
        await user.press("ctrl+v")
        tree = user.observation.screens["phone"].tree  # the text is wider than its field, so a `User` can't read it
        assert next(each for each in named(tree, "Email") if each.value).value == f"{HALL.street_address} lovelace"
        await user.fill("Phone", "020 7946")
        await user.press("ctrl+a")
        await user.press("ctrl+x")
        await driver.paste_into(user, "Last name")
        assert [user.see(name, role="field").value for name in ("Phone", "Last name")] == ["", "020 7946"]

    assert play(box, script)[1] == [("paste", HALL.street_address), ("paste", "020 7946")]


def split(phone):
    phone.open_app("Contacts").open_app("Chrome")
    return phone.tap("Overview", "Chrome options", "Split screen", "Contacts")


def copy(phone, text):
    phone.post("/clipboard/copy", {"source": phone.page.select_one(".browser")["data-key"], "text": text})
    return phone.wait(0)


def paste(phone, label):
    token = phone.find(label, "field")["data-field"]
    text = phone.post("/clipboard/paste", {"target": token.partition(".")[0], "token": token}).json()["clipboard"]
    return phone.wait(0).type(label, f"{phone.find(label, 'field')['data-value']} {text}")


def saved(phone, name=HALL.name):
    phone.type("First name", name).tap("Save")
    return list(phone.earned().values())


@pytest.mark.parametrize(
    ("pieces", "field", "typed", "earned"),
    [
        (HALL.street_address.split(" ", 2), "Address", None, [1, 1, 1]),
        ([HALL.street_address.replace(", ", ",\n")], "Address", None, [1, 1, 1]),
        ([f"{STREET}\n{HALL.street_address}"], "Address", None, [1, 1, 0]),
        ([HALL.street_address], "Address", HALL.street_address.lower(), [1, 1, 0]),
        (HALL.street_address.split()[:1], "Address", HALL.street_address, [0, 1, 1]),
        ([HALL.street_address], "Email", HALL.street_address, [0, 1, 1]),
    ],
)
def test_a_whole_address_must_cross_into_its_field(thumb, pieces, field, typed, earned):
    phone = split(thumb("mobile-10", 1)).tap("Create contact")
    for piece in pieces:
        paste(copy(phone, piece), field)
    assert saved(phone.type("Address", typed) if typed else phone) == earned


def test_text_that_was_copied_before_the_split_did_not_cross_it(thumb):
    phone = copy(thumb("mobile-10", 1).open_app("Chrome"), HALL.street_address)
    assert saved(paste(split(phone).tap("Create contact"), "Address")) == [0, 1, 1]


def test_writing_over_another_contact_is_no_success(thumb):
    phone = split(thumb("mobile-10", 1))
    copy(phone.tap(phone.state.contacts[0].name, "Edit contact"), HALL.street_address).type("Last name", "")
    assert (saved(paste(phone, "Address")), phone.grade().success) == ([1, 1, 1], False)


def test_the_clipboard_is_the_episodes_own_and_refuses_what_is_not_on_screen(thumb):
    phone, outsider = copy(thumb("mobile-10").open_app("Chrome"), "São <b>"), thumb("mobile-10")
    browser = phone.page.select_one(".browser")["data-key"]
    assert phone.post("/clipboard/paste", {"target": browser, "token": "1.address"}).status_code == 409
    assert phone.wait(0).tap("Home").post("/clipboard/copy", {"source": browser, "text": "x"}).status_code == 409
    assert "source" in phone.post("/clipboard/copy", {"source": "top"}).json()["error"]
    assert [each.post("/clipboard/read", {}).json()["clipboard"] for each in (phone, outsider)] == ["São <b>", ""]
    assert (len(phone.events(TextCopied)), phone.events(TextTransferred)) == (1, [])
