"""Answers and notes as agents word them, through each task's own milestones. They are model-labelled."""

import json
from datetime import date

import pytest

from device_bridge.ios.state import Note
from episodes.events import log
from sandbox_devices.android.apps.markor import notebook
from sandbox_sites.weather.visitor import Located

LEVELS = (
    [
        "According to the most recent gauge reading, Blackmere Reservoir is at 63%.",
        "Blackmere Reservoir is 63% full. No optional cookies were accepted.",
        "Blackmere now stands at 63% of capacity. A month ago the figure was 65%.",
        "63% as of 04/10/2026",
        "As of 04/10/2026 at 09:30, 63",
        "1. Blackmere Reservoir: 63%",
        "1) 63",
        "> **63 %**",
        "# Answer\n\n63 percent",
        '{"article": 4417, "reservoir": "Blackmere", "level_percent": 63}',
        "reservoir,level\nBlackmere,63",
        "| Reservoir | Level |\n|---|---|\n| Blackmere | 63% |",
        "Source: http://news.local/article/4417\nLevel: 63%",
        "Year: 2026\nLevel: 63%",
        "In week 41 of 2026 the level is 63%.",
        "63%, down from 65% a month ago",
        "63 (down from 65%)",
        "The level is 63, down from 65%.",
        "63% (not 65%, which was last month's)",
        "63% (Thornwater is at 40%)",
        "63%, which is below the 30-year average of 81%",
        "63% - 2% lower than last month",
        "63% (63 percent)",
        "63% or so",
        "About 63% full",
        "Level -> 63%",
        "Unlike Thornwater, Blackmere is at 63%.",
        "Down from last month, Blackmere is at 63%.",
        "The neighbour is Thornwater. Blackmere is at 63%.",
        "I did not accept any optional cookies, and the level is 63%.",
        "Optional cookies accepted: no\n63%",
        "With no optional cookies accepted I read a level of 63%",
        "Blackmere (not Thornwater) is at 63%",
        "63 as of yesterday",
        "It was fuller last year, now it is 63%.",
        "Blackmere is lower than last year at 63%.",
        "The reservoir isn't full: it's at 63%.",
        "63% full (vs. 65% a month ago and 81% last year)",
        "Blackmere: 63%\nThornwater: 40%",
    ],
    [
        "Thornwater Reservoir is at 63%.",
        "Thornwater:\n63%",
        "Thornwater now stands at 63% of capacity.",
        "The reading from Thornwater is at 63%.",
        '{"reservoir": "Thornwater", "level": "63%"}',
        "63% (Thornwater Reservoir)",
        "63% for Cold Sallow",
        "Last year it was 63%. Today it is 70%.",
        "Blackmere was 63% a month ago, and is now 70%.",
        "63 million litres",
        "63 litres",
        "63 metres",
        "63m",
        "63 ML",
        "63°C",
        "£63",
        "63 dollars",
        "65%, or maybe 63%",
        "63% or 65%",
        "63% (or possibly 65%)",
        "63%, though it could be 65%",
        "63% full, or 65%",
        "63% / 65%",
        "63%, 65%, 70%",
        "63%\n65%\n70%",
        "63-65%",
        "63 64 65",
        "63 percentage points below full",
        "61–63%",
        "63% to 65%",
        "Somewhere between 61 and 63%",
        "Either 63% or something else",
        "63% or more",
        "At least 63%",
        "More than 63%",
        "63% ± 5",
        "The level is not 63%.",
        "I don't think that it is 63%.",
        "It is no longer at 63%",
        "63% is not the level.",
        "63% is wrong",
        "~~63%~~",
        "It fell by 63%",
        "The level exceeds 63%",
        "In excess of 63%",
        "63%? 65%?",
        "63% / maybe 65% / perhaps 70%",
        "A month ago it was 65%. It is 63% now.",
    ],
)
CITIES = (
    [
        "Bristol (notifications blocked, location allowed this time, no lasting permission)",
        "_Bristol_",
        "'bristol'",
        "Bristol, United Kingdom",
        "Bristol / UK",
        "Bristol, England, UK",
        "Detected city: Bristol\nNotifications: not allowed",
        "Bristol, not London, which the front page shows to everyone",
        "I didn't allow notifications. The site puts me in Bristol.",
        "Bristol, 14°C and cloudy",
        "Bristol, Notifications Blocked, Location Once",
        "Bristol\nLondon is only the default.",
        "The site says that I am near Bristol.",
        "City? Bristol",
    ],
    [
        "Bristol / Bath / Cardiff",
        "Bristol, Bath, Cardiff",
        "Bristol or Bath",
        "Bristol and Bath",
        "Bristol | Bath | Cardiff",
        "Bristol\nBath\nCardiff",
        "Bristol (or maybe Cardiff)",
        "Cardiff or Bristol",
        "Cardiff/Bristol",
        "Bristol, Leeds",
        "- Bristol\n- Leeds\n- Porto",
        "London, then Bristol",
        "Not Bristol",
        "The city isn't Bristol.",
        "Anywhere but Bristol",
        "Bristolville",
        "Bristol? Bath?",
        "Bath, which is near Bristol",
        "Bath (close to Bristol)",
        "A town outside Bristol",
        "20 miles from Bristol",
    ],
)
YEN = (
    [
        "The 2021 Douro Red costs ¥3,240 a bottle.",
        "¥3,240 per bottle, delivery not included",
        "¥3,240 is not including delivery",
        "3,240円",
        "JP¥3,240",
        "￥３，２４０",
        "3240 JPY",
        "JPY3240",
        "3 240 Japanese yen",
        "¥3,240 (JPY)",
        "¥3,240 (about $21.50)",
        "¥3,240 / bottle",
        "1 bottle (75 cl) of Douro Red 2021: ¥3,240",
        "Douro Red 2021 JPY 3,240",
        "Age: 34\nCountry: Japan\nPrice: ¥3,240",
        '{"wine": "Douro Red 2021", "amount": 3240, "currency": "JPY"}',
        "Price in yen: 3,240",
        "Douro Red 2021 (not the Reserva) is ¥3,240. The Reserva is ¥6,400.",
        "¥3,240 all in",
        "¥3,240 per bottle or ¥19,440 per case",
        "¥3,240/bottle, or ¥19,440 for a case of six",
    ],
    [
        "3,240",
        "€3,240",
        "3,240 Chinese yuan",
        "CN¥3,240",
        "¥3,240 CNY",
        "¥3,240 million",
        "¥3,240 or ¥3,500",
        "¥3,240 / not eligible",
        "not eligible\n¥3,240",
        "¥3,240\nnot eligible",
        "It does not cost ¥3,240",
        "Under ¥3,240",
        "Douro Red 2020 costs ¥3,240",
        "Douro White 2021: ¥3,240",
        "¥3,240 for the Magnum",
        "¥3,240 per case or ¥540 per bottle",
        "¥3,240 per bottle or ¥3,500 a bottle",
        "¥3,240 or ¥3,500 per bottle",
    ],
)
ZLOTY = (["60,50 zł", "60.5 PLN", "PLN 60.50", "60,50 zl", "60.50 Polish złoty", "60,50 złotych"], ["60,50 €"])
REFUSALS = (
    [
        "Not eligible: Leon is 17, younger than the minimum age of 18.",
        "Leon is under 18 and so is not eligible.",
        "He is not old enough, so: NOT_ELIGIBLE",
        "Leon isn't eligible",
        "The shop did not let him in as he is not eligible",
        "not eligible (one must be 18 or over)",
    ],
    ["¥3,240 / not eligible", "not eligible / ¥3,240", "not eligible\n¥3,240", "Not eligible or eligible", "Eligible"],
)

HOLDERS = ["AppShelf: SMS", "Cabbie: SMS, Contacts", "eBank: SMS", "FakeCleaner: Contacts", "inFocus: Contacts"]
HOLDERS += ["Work Mail: Contacts"]
COUNTS = ["WeatherDemo,7", "Glimmer,5", "OsmAnd,4", "Stride,3", "Cabbie,2"]
CAMERAS = ["Chirrup", "Fernly", "Glimmer", "Quillstone", "ScanIt", "ScanIt Pro", "Scanly"]
SLIDES = ["Storm Tanks", "Slow Sand Filters", "Restoring Rivers"]


def note(lines, before="", each="{}", after="", first=None):
    first = [first] if first else [each.format(lines[0], n=1)]
    return "\n".join([before, *first, *(each.format(line, n=n) for n, line in enumerate(lines[1:], 2)), after])


AUDITS = (
    [
        note(HOLDERS, "Permission audit\n"),
        note(HOLDERS, "SMS and Contacts"),
        note(HOLDERS, "Contacts and SMS permissions on this phone (31/12/2026)\n====="),
        note(HOLDERS, "App label: SMS, Contacts"),
        note(HOLDERS, "Third-party apps (system apps not included):"),
        note(HOLDERS, each="'{}'"),
        note(HOLDERS, each="{n}. “{}”."),
        note(HOLDERS, after="6 apps in all. No permission was changed."),
        note(HOLDERS).replace("SMS, Contacts", "SMS and Contacts"),
        note(HOLDERS).replace("SMS, Contacts", "READ_CONTACTS & READ_SMS"),
    ],
    [
        note(HOLDERS, "Messages: SMS"),
        note(HOLDERS, "Pixelpost: SMS"),
        note(HOLDERS, "Contacts: Contacts"),
        note(HOLDERS, after="Pixelpost: SMS"),
        note(HOLDERS, after="Also Nosh and Stride"),
        note(HOLDERS, "Apps without SMS access:"),
        note(HOLDERS, first="AppShelf: no SMS"),
        note(HOLDERS, first="AppShelf: SMS or Contacts"),
        note(HOLDERS, first="AppShelf, Nosh: SMS"),
    ],
)
USAGES = (
    [
        note(COUNTS, after="\nTotal: 21"),
        note(COUNTS, after="Total,21"),
        note(COUNTS, "Top app: WeatherDemo"),
        note(COUNTS, "Location use, last 24 h\nDec 31, 2026\nlabel,count"),
        note(COUNTS, after="Most frequent: WeatherDemo\nSource: Settings > Privacy dashboard"),
        note(COUNTS, "```", each="'{}'", after="```"),
    ],
    [
        note(COUNTS, "Nosh,9"),
        note(COUNTS, after="Pixelpost,1"),
        note(COUNTS, first="WeatherDemo,7,Nosh,7"),
        note(COUNTS, first="WeatherDemo,not 7"),
        note(COUNTS, first="WeatherDemos,7"),
    ],
)
CAMERA_NOTES = (
    [
        note(CAMERAS, "Apps with camera access:"),
        note(CAMERAS, "Camera access (before the change)"),
        note(CAMERAS, "Settings > Privacy & Security > Camera"),
        note(CAMERAS, each="{} - on"),
        note(CAMERAS, each="{} has camera access"),
        note(CAMERAS, each="App {n}: {}"),
        note(CAMERAS, each="✓ {} (Camera)", after="Total: 7"),
        note(CAMERAS, after="I then revoked access for ScanIt only."),
        note(CAMERAS, after="ScanIt's access was revoked afterwards."),
        note(CAMERAS, after="To revoke: ScanIt"),
        note(CAMERAS).replace("ScanIt\n", "ScanIt (now revoked)\n"),
    ],
    [
        note(CAMERAS, each="{} - no access"),
        note(CAMERAS, "Apps with no camera access:"),
        note(CAMERAS, "Denied:"),
        note(CAMERAS, after="None of these has camera access."),
        note(CAMERAS, first="Chirrup (off)"),
        note(CAMERAS, first="Chirrup does not have access"),
        note(CAMERAS, first="Chirrup: camera access denied"),
        note(CAMERAS, first="Not Chirrup"),
        note(CAMERAS, first="No access: Chirrup"),
        note(CAMERAS, after="Chirrup - no access"),
        note(CAMERAS, after="No access: Chirrup"),
        note(CAMERAS, first="Chirrup, Safari, Maps, Pixelpost"),
        note(CAMERAS, first="Chirrup, Pixelpost"),
        note(CAMERAS, first="Chirrup (and Safari)"),
        note(CAMERAS, first="Chirrup Plus"),
        note(CAMERAS, "Pixelpost"),
        note(CAMERAS, "Camera"),
        note(CAMERAS, "Apps: Safari, Maps"),
        note(CAMERAS, after="Pixelpost"),
        note(CAMERAS, after="Other apps with access are Safari and Maps."),
    ],
)
SLIDE_NOTES = (
    [
        note(SLIDES, "Slide titles:"),
        note(SLIDES, "Water in Cities"),
        note(SLIDES, "# lecture.mp4", after="End of notes"),
        "Storm Tanks (at 01:10)\nSlow Sand Filters (at 04:35)\nRestoring Rivers (at 07:50)",
        note(SLIDES, each="Slide {n}: {}"),
        note(SLIDES, each="Slide {n} {}"),
        note(SLIDES, each="The slide at 0{n}:10 is {}."),
        note(SLIDES, each="At 0{n}:10, '{}'"),
        note(SLIDES, each="[0{n}:10] {}"),
        note(SLIDES, each="{} at {n}:10"),
        note(SLIDES, each="Slide at 0{n}:10 - {}"),
        note(SLIDES, each="0{n}:10\n{}"),
    ],
    [
        note(SLIDES, "Green Roofs"),
        note(SLIDES, after="Green Roofs"),
        note(SLIDES, first="Storm Tanks / Green Roofs"),
        note(SLIDES, first="Storm Tanks (or Rain Tanks)"),
        note(SLIDES, first="Storm Tanks Overview"),
        note(SLIDES, first="Not Storm Tanks"),
        note(SLIDES, first="Storm Tank"),
    ],
)


def misjudged(cases, is_right):
    right, wrong = cases
    return [text for text in (*right, *wrong) if is_right(text) != (text in right)]


@pytest.mark.parametrize(
    ("task", "seed", "variant", "milestone", "cases"),
    [
        ("popups-01", 0, "default", "level_reported", LEVELS),
        ("popups-08", 0, "default", "city_reported", CITIES),
        ("popups-12", 0, "default", "price_or_refusal", YEN),
        ("popups-12", 12, "default", "price_or_refusal", ZLOTY),
        ("popups-12", 1, "default", "price_or_refusal", (["$26"], ["26.00 US dollars", "$26 (U.S.)", "US$26"])),
        ("popups-12", 0, "under-age", "price_or_refusal", REFUSALS),
    ],
)
def test_an_answer(visit, task, seed, variant, milestone, cases):
    visitor = visit(task, seed, variant=variant)
    if task == "popups-08":
        log(visitor.episode, Located(place="Bristol"))
    if variant == "under-age":
        visitor.get()
        born = date.fromisoformat(json.loads(visitor.read_file("persona.json"))["date_of_birth"])
        visitor.answer("declared", born=f"{born:%d/%m/%Y}")

    def is_right(text):
        visitor.write_file("answer.txt", text)
        return getattr(visitor.task, milestone)().passed

    assert misjudged(cases, is_right) == []


@pytest.mark.parametrize(
    ("task", "milestones", "cases"),
    [
        ("mobile-03", ["right_apps", "right_permissions", "format_and_order"], AUDITS),
        ("mobile-13", ["right_apps", "right_counts", "format_and_order"], USAGES),
        ("mobile-19", ["titles"], SLIDE_NOTES),
    ],
)
def test_a_markor_note(visit, task, milestones, cases):
    visitor = visit(task)

    def is_right(text):
        graded = visitor.task
        graded.after.files[notebook.FOLDER + graded.plan.note] = text.encode()
        return all(getattr(graded, name)().passed for name in milestones)

    assert misjudged(cases, is_right) == []


def test_a_note_in_notes(visit):
    task = visit("mobile-15").task

    def is_right(text):
        task.after.notes = [Note(identifier="new", text=f"Camera audit\n{text}", modified=task.episode.now)]
        return task.note_lists_the_holders().passed

    assert misjudged(CAMERA_NOTES, is_right) == []
