from sandbox_devices.ios.sdk import App, Ios, ListScreen, Row, Screen, Section

_FOLDERS = {
    "Documents": {
        "Tenancy summary.txt": "The tenancy runs for twelve months. Rent is due on the first of each month.",
        "Meeting notes.txt": "Agreed: move the offsite to spring, and order two more desks.",
        "Reading list.txt": "The Salt Ledger\nA Winter in Dunhollow\nSmall Boats",
    },
    "Downloads": {
        "Bus timetable.txt": "Route 14 leaves Central Station at 10 and 40 minutes past the hour.",
        "Lido opening times.txt": "Weekdays 7:00 to 19:00\nWeekends 8:00 to 17:00",
    },
    "Receipts": {
        "Plugsmith.txt": "USB-C cable, 1 m\nTotal £9.99",
        "Brightwell Energy.txt": "Monthly direct debit\nTotal £64.00",
    },
}


def _file_rows(folder: str) -> list[Row]:
    return [
        Row(name, FilePreview(name=name, text=text), subtitle=f"{len(text.encode())} bytes", icon="file-text")
        for name, text in _FOLDERS[folder].items()
    ]


class FileBrowser(ListScreen):
    is_sidebar = True
    prompt = "Search"

    def first_detail(self, device: Ios) -> Screen:
        return Folder(name="Documents")

    def items(self, device: Ios) -> list[Section]:
        files = [row for folder in _FOLDERS for row in _file_rows(folder) if self.matches(row.title)]
        if self.entry.strip():
            return [Section(files, "Results")]
        folders = [Row(name, Folder(name=name), icon="folder", value=str(len(_FOLDERS[name]))) for name in _FOLDERS]
        return [Section(folders, f"On My {device.model}"), Section(files[::2], "Recents")]


class Folder(ListScreen):
    page_title = "{name}"

    name: str

    def items(self, device: Ios) -> list[Section]:
        return [Section(_file_rows(self.name), footer=f"{len(_FOLDERS[self.name])} items")]


class FilePreview(Screen):
    page_title = "{name}"

    name: str
    text: str


APP = App(
    bundle_id="com.apple.DocumentsApp",
    name="Files",
    icon="folder",
    background="#fff",
    ink="#1a96f5",
    main=FileBrowser,
)
