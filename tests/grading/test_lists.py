import pytest

from grading.lists import Listing

COUNTS = {"Maps": "7", "eBank": "4", "Work Mail": "2", "Nosh": "1"}
RIGHT = "Maps,7\neBank,4\nWork Mail,2\nNosh,1"


def shares(text):
    listing = Listing(text, COUNTS, rivals=["Maps Go", "Stride"], detail=r",\d+")
    details = listing.right_details(COUNTS, lambda detail: detail.strip(",: "))
    form = listing.right_form(order=lambda entry: -int(entry.detail[1:].strip(", ")), described="name,count")
    return listing.right_names().earned, details.earned, form.earned


@pytest.mark.parametrize(
    "text",
    [
        RIGHT,
        "\ufeff" + RIGHT.replace("\n", "\r\n\r\n"),
        "- Maps, 7\n* EBANK ,4\n• Work  Mail,\t2\n+ [x] nosh,1\n",
        "# Usage\n---\n1. **Maps**,7\n2) e Bank,4\n3. WorkMail,2\n4. `Nosh,1`",
        f"```csv\n{RIGHT}\n```",
    ],
)
def test_layout_makes_no_difference(text):
    assert shares(text) == (1, 1, 1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (None, (0, 0, 0)),
        (" \n", (0, 0, 0)),
        (RIGHT.removesuffix("Nosh,1"), (0.75, 0.75, 0.75)),
        (RIGHT + "\nStride,1", (0.75, 0.75, 0.75)),
        (RIGHT + "\nUnheard of,1", (0.75, 0.75, 0.75)),
        (RIGHT.replace("Maps", "Maps Go"), (0.5, 0.5, 0.5)),
        (RIGHT.replace("Nosh", "Noshery"), (0.5, 0.5, 0.5)),
        (RIGHT.replace("7", "6"), (1, 0.5, 1)),
        (RIGHT + "\nNosh,0", (1, 0.5, 0)),
        (RIGHT.replace(",", ": "), (1, 1, 0)),
        ("\n".join(reversed(RIGHT.splitlines())), (1, 1, 0)),
        ("Maps,7\nMaps Go,3\nStride,2", (0, 0, 0)),
        (RIGHT.replace("\n", " "), (0, 0, 0)),
    ],
)
def test_each_wrong_line_cancels_a_right_one(text, expected):
    assert shares(text) == expected


def test_a_header_is_free_and_a_rival_is_no_header():
    assert shares(f"label,count\n{RIGHT}") == (1, 1, 1)
    assert shares(f"Stride,9\n{RIGHT}")[0] == 0.75
