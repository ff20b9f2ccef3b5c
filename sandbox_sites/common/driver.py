"""These moves work in the parts that the sites share."""

from collections.abc import Collection, Mapping

from consent.categories import OPTIONAL
from pesterbox.actions import Type
from pesterbox.looking import Name
from pesterbox.user import User
from sandbox_sites.common.addresses import FILE_LABELS, AddressForm
from sandbox_sites.common.cards import CARD_FILE, Card, CardForm


async def fill_address(user: User, fields: Mapping[str, str]) -> None:
    """Types what `User.read_fields` gave into an `AddressForm`. A line that the file lacks is emptied."""
    for name, field in AddressForm.base_fields.items():
        label, value = str(field.label), fields.get(FILE_LABELS[name], "")
        if ((await user.find(label, role="field")).value or "") != value:
            await user.fill(label, value)


async def fill_card(user: User, typed: Card | None = None) -> None:
    """Types this card into a `CardForm`, or else the one in the workspace."""
    if typed:
        fields = {str(field.label): getattr(typed, name) for name, field in CardForm.base_fields.items()}
    else:
        fields = await user.read_fields(CARD_FILE)
    for label, value in fields.items():
        await user.fill(label, value)


async def choose_file(user: User, control: Name, path: str) -> None:
    """Presses a page's file control, and opens the workspace's file in the dialog."""
    await user.click(control)
    for name in path.split("/"):
        await user.click(name, role="option")
        await user.click("Open", role="button")


async def set_cookie_categories(user: User, *, allowed: Collection[str]) -> None:
    """Opens the settings from the page's footer, and saves these optional categories as the only ones."""
    await user.click("Cookie settings")
    for category in OPTIONAL:
        await user.tick(category.capitalize(), category in allowed)
    await user.click("Save choices")


async def append_line(user: User, label: Name, line: str) -> None:
    """Types a new line at the end of a text area."""
    await user.click(label, role="field")
    await user.press("ctrl+End")
    await user.do(Type(text=f"\n{line}"))
