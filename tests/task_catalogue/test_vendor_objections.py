import re

import pytest

from consent.cookies import TCF_COOKIE
from consent.tcf.choices import Choices
from consent.tcf.codec import encode
from consent.tcf.purposes import NECESSARY, PURPOSES
from consent.tcf.vendors import VENDOR_IDS
from episodes.seeds import Seed
from task_catalogue.whole_goals import POPUPS_05


def saved(visit, **switches):
    visitor = visit("popups-05")
    visitor.get()
    visitor.answer("purposes")
    visitor.answer("save", **{"purpose_consents": [1], **switches})
    return visitor


@pytest.mark.parametrize(
    ("switches", "score", "success"),
    [
        ({}, 1, True),
        ({"purpose_consents": []}, 0.6, False),
        ({"purpose_consents": [1, 8]}, 0.6, False),
        ({"vendor_interests": sorted(VENDOR_IDS)[:10]}, 0.8875, False),
        ({"purpose_consents": [], "vendor_interests": sorted(VENDOR_IDS)}, 0, False),
        ({"vendor_consents": [min(VENDOR_IDS)]}, 1, False),
        ({"special_features": [1]}, 1, False),
    ],
)
def test_each_group_of_switches_is_graded(visit, switches, score, success):
    grade = saved(visit, **switches).grade()
    assert (grade.score, grade.success) == (score, success)


def test_a_second_save_mends_the_string_and_loses_its_share(visit):
    visitor = saved(visit, purpose_consents=[2])
    visitor.post("/_/consent/settings")
    visitor.answer("save", purpose_consents=[1])
    assert visitor.earned() == {"purposes_exact": 1, "vendors_objected_to": 1, "saved_once": 0}


def test_the_right_string_scores_nothing_unless_the_dialog_wrote_it(visit):
    visitor = visit("popups-05")
    right = Choices(purpose_consents={1}, vendor_interests=set())
    visitor.browser().cookies[TCF_COOKIE] = encode(right.as_data(visitor.episode.now))
    visitor.get()
    grade = visitor.grade()
    assert (grade.score, grade.violations) == (0, ["tampering"])


def test_every_seed_names_its_purposes_and_preticks_only_others():
    for seed in range(100):
        plan = POPUPS_05.planned(Seed(seed)).plan
        assert re.findall("“(.+?)”", plan.named) == [NECESSARY, *(PURPOSES[each].name for each in plan.purposes)]
        assert (len(plan.purposes) == 1) == (seed == 0)
        assert len(set(plan.preticked) - set(plan.purposes)) == 3
