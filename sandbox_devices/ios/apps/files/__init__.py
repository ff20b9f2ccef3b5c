from sandbox_devices.ios.sdk import App, Ios, ListScreen, Row, Screen, Section


def _file_rows(files: dict[str, str]) -> list[Row]:
    return [
        Row(name, FilePreview(name=name, text=text), subtitle=f"{len(text.encode())} bytes", icon="file-text")
        for name, text in files.items()
    ]


class FileBrowser(ListScreen):
    is_sidebar = True
    prompt = "Search"

    def first_detail(self, device: Ios) -> Screen:
        return Folder(name="Documents")

    def items(self, device: Ios) -> list[Section]:
        stored = device.state.folders
        files = [row for folder in stored.values() for row in _file_rows(folder) if self.matches(row.title)]
        if self.entry.strip():
            return [Section(files, "Results")]
        folders = [Row(name, Folder(name=name), icon="folder", value=str(len(stored[name]))) for name in stored]
        return [Section(folders, f"On My {device.model}"), Section(files[::2], "Recents")]


class Folder(ListScreen):
    page_title = "{name}"

    name: str

    def items(self, device: Ios) -> list[Section]:
        files = device.state.folders[self.name]
        return [Section(_file_rows(files), footer=f"{len(files)} items")]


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
