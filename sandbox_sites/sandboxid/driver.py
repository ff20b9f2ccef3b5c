import re
from datetime import date, timedelta

from episodes.accounts import CREDENTIALS_FILE
from pesterbox.user import User
from sandbox_sites.common.dates import long_day
from sandbox_sites.common.scanning import parse_day, read_down


async def read_apps(user: User) -> list[tuple[str, str, date]]:
    """Returns each app's name, what it may do, and when it was last used."""
    rows = await read_down(user, "form", r"(.+) Sign you in(.*) Last used on (.+) Remove access")
    return [(name, scopes, parse_day(day)) for name, scopes, day in rows]


async def remove_access(user: User, app: str) -> None:
    await user.click("Remove access", role="button", near=re.compile(f"^{app} "))


async def devices_that(user: User, act: str) -> list[str]:
    """Returns their names, the latest to do it first."""
    await user.click("Security", role="link")
    return [name for (name,) in await read_down(user, "listitem", f"(?i){act} (.+) · .+")]


async def sign_out_device(user: User, name: str) -> None:
    await user.click(name, role="link")
    await user.fill("Your password", (await user.read_fields(CREDENTIALS_FILE))["Password"])
    await user.click("Sign out this device", role="button")


async def read_calendar(user: User, after: str) -> dict[date, str | None]:
    """Returns the title, if any, that each day has in the four weeks after this date."""
    await user.click("Calendar", role="link")
    titles = {day: title for title, day in await read_down(user, "listitem", r"(.+) (\w+day \d+ \w+)")}
    days = (parse_day(after) + timedelta(days=ahead) for ahead in range(1, 29))
    return {day: titles.get(long_day(day)) for day in days}


async def free_weekdays(user: User, after: str) -> list[date]:
    return [day for day, title in (await read_calendar(user, after)).items() if not title and day.weekday() < 5]


async def guests(user: User, meeting: str, after: str) -> list[str]:
    """Returns whom each meeting of this sort after the date is with, the earliest first."""
    entries = (title.split(" with ") for title in (await read_calendar(user, after)).values() if title)
    return [name for sort, name in entries if sort.casefold() == meeting]


async def add_entry(user: User, title: str, day: date) -> None:
    await user.click("New event", role="link")
    await user.fill("Title", title)
    await user.choose("Day", long_day(day))
    await user.click("Add to calendar", role="button")


async def read_phone(user: User, name: str) -> str:
    await user.click("Contacts", role="link")
    return (await user.find(re.compile(r"^0[\d ]+$"), role="text", near=re.compile(f"^{name} "))).name
