import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from device_bridge.android.packages import Mode, Op
from device_bridge.android.state import SHARED_STORAGE
from sandbox_devices.android.apps.docs_viewer import APP
from sandbox_devices.android.apps.docs_viewer.printing import make_pdf
from sandbox_sites.common.pdf import pages, picture


def test_a_document_is_found_and_shown_as_a_picture_with_its_text(thumb):
    viewer = thumb().open_app("Docs viewer").type("Search documents", "ROUTE")
    assert "expenses" not in viewer.text
    assert "First bus 06:12" in viewer.tap("route_42_timetable.pdf").text
    assert Image.open(io.BytesIO(viewer.get(viewer.page.img["src"]).content)).width == 800


def test_each_line_of_text_lies_over_its_ink():
    content = make_pdf("Title", "Issuer", ["Salt & <pepper>"], "#000000")
    line = pages(content)[0].lines[-1]
    image = Image.open(io.BytesIO(picture(content, 0))).convert("L").point(lambda shade: shade < 128)
    left, top, right, bottom = image.crop((0, line.top * 8 - 8, 800, 800)).getbbox()
    assert line.text == "Salt & <pepper>"
    assert (left, top, right - left, bottom - top) == pytest.approx(
        (line.left * 8, 8, line.width * 8, line.height * 8), abs=3
    )


def test_documents_are_read_on_many_threads_at_once():
    documents = [make_pdf(f"Title {number}", "Issuer", [], "#000000") for number in range(16)]
    with ThreadPoolExecutor(8) as pool:
        titles = [read[0].lines[1].text for read in pool.map(pages, documents)]
    assert titles == [f"Title {number}" for number in range(16)]


def test_a_damaged_file_says_so_and_has_no_pictures(thumb):
    viewer, path = thumb(), f"{SHARED_STORAGE}/broken.pdf"
    phone = viewer.phone
    phone.state.files[path] = b"Only words"
    phone.save()
    assert "Can’t display this file" in viewer.open_app("Docs viewer").tap("broken.pdf").text
    assert viewer.get(f"/documents/0.png?path={path}").status_code == 404
    assert viewer.get(f"/documents/1.png?path={SHARED_STORAGE}/Download/route_42_timetable.pdf").status_code == 404


def test_it_lists_nothing_without_all_files_access(thumb):
    viewer = thumb()
    phone = viewer.phone
    phone.state.packages[APP.package].app_ops[Op.ALL_FILES] = Mode.DENY
    phone.save()
    assert ".pdf" not in viewer.open_app("Docs viewer").text
