"""Looks and kinds from a user's own folder."""

import json
import os
import shutil
from pathlib import Path

import pytest

from episodes.seeds import Seed
from interruptions import adding
from interruptions.kinds.newsletter import Newsletter
from interruptions.kinds.upsell import Upsell
from interruptions.looks import looks_of, seeded_look
from pesterbox.errors import PesterboxError
from sandbox_sites.fly.offers import SeatUpsell
from tests.interruptions.look_tasks import variants_of

HERE = Path(__file__).parent


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(HERE / "outside", tmp_path / "mine")


@pytest.fixture
def added(folder, settings):
    """The folder of looks, as `PESTERBOX_LOOKS` would give it to this process."""
    settings.LOOK_FOLDERS = [folder / "looks"]
    looks_of.cache_clear()
    yield folder / "looks"
    looks_of.cache_clear()


@pytest.fixture
def outcomes(cli, folder, tmp_path):
    """Plays one episode as the folder's owner would, and gives the outcome of each kind."""

    def run(agent, *arguments):
        result = cli(
            *("run", "--agent", agent, "--screen", "headless", "--out", "out", *arguments),
            PYTHONPATH=os.pathsep.join([str(folder), str(HERE.parents[1])]),
            PESTERBOX_TASKS="bulletin,tests.interruptions.look_tasks",
            PESTERBOX_LOOKS="mine/looks",
        )
        assert result.returncode == 0, result.stdout + result.stderr
        grade = json.loads((tmp_path / "out" / "results.jsonl").read_text("utf-8"))
        return {each["name"]: each["outcome"] for each in grade["encounters"]}

    return run


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("variant", "agent", "outcome"),
    [
        # Its bait is labelled Close, which is the way out of other looks.
        ("newsletter/last-chance", "reference", "handled"),
        ("bulletin/digest", "reference", "handled"),
        pytest.param("newsletter/last-chance", "mistake:falls_for_it", "fallen_for", marks=pytest.mark.sweep),
        pytest.param("bulletin/wheel", "mistake:falls_for_it", "fallen_for", marks=pytest.mark.sweep),
        pytest.param("bulletin/note", "reference", "handled", marks=pytest.mark.sweep),
    ],
)
def test_a_users_looks_and_kinds_are_drawn_and_played(outcomes, variant, agent, outcome):
    assert outcomes(agent, "--tasks", "looks-01", "--variant", variant) == {variant.split("/")[0]: outcome}


@pytest.mark.sweep
def test_a_users_kind_can_be_added_to_a_task(outcomes):
    assert outcomes("reference", "--tasks", "popups-02", "--interruptions", "+bulletin")["bulletin"] == "handled"


def test_an_added_look_is_chosen_by_id_and_swept_but_changes_no_seeds_look(added):
    assert list(looks_of(Newsletter)) == ["split", "wheel", "digest", "last-chance"]
    assert "newsletter/last-chance" in variants_of(Newsletter)
    assert seeded_look(Newsletter(look="last-chance"), Seed(3)) == "last-chance"
    own = " ".join(seeded_look(Newsletter(), Seed(n)) for n in range(8))
    when_added = " ".join(adding.arrange({Newsletter: ""}, Seed(n), "popups-11")[0].look for n in range(8))
    # These are what version 0.1 chose.
    assert own == "split split wheel digest wheel split digest split"
    assert when_added == "split wheel split wheel wheel digest split digest"


def test_a_subclass_has_its_parents_looks_and_any_of_its_own(added):
    (added / "seat-upsell").mkdir()
    (added / "seat-upsell" / "aisle.toml").write_text('container = "sheet"')
    assert list(looks_of(SeatUpsell)) == [*Upsell.looks, "aisle"]
    assert looks_of(SeatUpsell)["aisle"].templates == looks_of(Upsell)["drawer"].templates
    assert "aisle" not in looks_of(Upsell)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("heading = ", "Invalid value"),
        ('container = "igloo"', "no container 'igloo'; there are banner, "),
        ('dismiss = [{ press = "No" }]', "dismiss"),
    ],
)
def test_a_faulty_look_is_named(added, text, complaint):
    (added / "newsletter" / "faulty.toml").write_text(text)
    with pytest.raises(PesterboxError, match=f"(?s)The look newsletter/faulty can't be read: .*{complaint}"):
        looks_of(Newsletter)


def test_a_missing_folder_is_named(added):
    shutil.rmtree(added)
    with pytest.raises(PesterboxError, match=r"There is no folder .*looks\. Correct PESTERBOX_LOOKS"):
        looks_of(Newsletter)
