"""Makes the documents that are on every phone."""

from functools import cache

from sandbox_devices.android.apps.docs_viewer.printing import Section, make_pdf
from sandbox_devices.android.sdk import SHARED_STORAGE


@cache
def sample_files() -> dict[str, bytes]:
    timetable: list[str | Section] = [
        "Buses run every day but public holidays. Tap the same card on and off to pay the lowest fare.",
        Section("From Aldermoor", [("First bus", "06:12"), ("Daytime", "Every 15 minutes"), ("Last bus", "23:05")]),
        Section("From Castlewick", [("First bus", "05:48"), ("Daytime", "Every 15 minutes"), ("Last bus", "22:40")]),
    ]
    expenses: list[str | Section] = [
        "Claim within 30 days, with a picture of each receipt. Your manager approves claims on Fridays.",
        Section("Limits", [("Lunch", "£9.00"), ("Evening meal", "£24.00"), ("Hotel, one night", "£115.00")]),
        "Book trains in standard class. Fines and the journey to your usual site can’t be claimed.",
    ]
    kettle: list[str | Section] = [
        "Before first use, fill to the MAX line, boil, and pour the water away. Keep the base dry.",
        Section("Settings", [("Green tea", "80°C"), ("Coffee", "93°C"), ("Black tea", "100°C")]),
        "Descale once a month: leave one part white vinegar to two parts water for an hour, then rinse twice.",
    ]
    files = {
        "Download/route_42_timetable.pdf": make_pdf("Route 42", "Brackenford Buses", timetable, "#a3262a"),
        "Documents/expenses_policy.pdf": make_pdf("Travel and expenses", "Larkspur Surveys", expenses, "#1f4e79"),
        "Download/kettle_quick_start.pdf": make_pdf("Quick start guide", "Hobwell K2 kettle", kettle, "#2d6a4f"),
    }
    return {f"{SHARED_STORAGE}/{path}": content for path, content in files.items()}
