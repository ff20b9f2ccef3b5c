from pathlib import PurePosixPath

from sandbox_devices.android.sdk import Op, Phone, Screen
from sandbox_sites.common.pdf import pages


def readable_files(phone: Phone) -> dict[str, bytes]:
    files = phone.state.files if phone.package.allows(Op.ALL_FILES) else {}
    return {path: content for path, content in files.items() if path.lower().endswith(".pdf")}


class DocumentList(Screen):
    query: str = ""

    def context(self, phone: Phone) -> dict[str, object]:
        files = {PurePosixPath(path): content for path, content in readable_files(phone).items()}
        documents = [
            {"path": path, "size": len(files[path]), "reader": DocumentReader(path=str(path))}
            for path in sorted(files, key=lambda path: path.name.casefold())
            if self.query.strip().casefold() in path.name.casefold()
        ]
        return {"documents": documents, "has_access": phone.package.allows(Op.ALL_FILES)}


class DocumentReader(Screen):
    path: str

    def context(self, phone: Phone) -> dict[str, object]:
        return {"name": PurePosixPath(self.path).name, "pages": pages(readable_files(phone).get(self.path, b""))}
