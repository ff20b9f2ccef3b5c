import random

import pytest
from django.template import Context, Template

from pesterbox_server.review.intervals import mean_difference, mean_score, rate


@pytest.mark.parametrize(
    ("successes", "count", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)]
)
def test_a_rate_has_wilsons_interval(successes, count, low, high):
    found = rate([index < successes for index in range(count)])
    assert (found.mean, found.low, found.high) == pytest.approx((successes / count, low, high), abs=1e-4)


def test_a_few_episodes_that_agree_are_not_certain():
    assert str(mean_score([1, 1, 1])) == "1.00 (0.38 to 1.00)"
    assert str(mean_difference([0, 0, 0])) == "+0.00 (-0.55 to +0.55)"
    assert not mean_difference([1]).excludes_zero
    assert rate([]) is mean_score([]) is mean_difference([]) is None


def test_one_mean_is_written_one_way():
    """Each mean is 0.175, but floating point puts some a little above it and some a little below."""
    means = [mean_score(scores) for scores in ([0, 0.35], [0.15, 0.2], [0.07, 0.28], [0.1, 0.1, 0.1, 0.4])]
    assert len({each.mean for each in means}) > 1
    template = Template("{% load panel %}{{ mean|score }}")
    in_templates = {template.render(Context({"mean": each.mean})) for each in means}
    assert in_templates == {each.value for each in means} == {"0.17"}


@pytest.mark.parametrize("count", [5, 20, 100])
@pytest.mark.parametrize(
    ("estimate", "values"),
    [
        (mean_score, [0, 0.5, 1]),
        (mean_score, [0, *[1] * 9]),
        (mean_score, [0, 0, 0, 0.3, 0.7]),
        (mean_difference, [-1, 0, 0, 0, 1, 1]),
        (mean_difference, [*[0] * 8, 0.5, 1]),
    ],
)
def test_intervals_cover_the_true_mean(estimate, values, count):
    stream, truth = random.Random(0), sum(values) / len(values)
    found = [estimate(stream.choices(values, k=count)) for _ in range(1000)]
    assert sum(each.low <= truth <= each.high for each in found) >= (
        910 if count == 5 else 930
    )  # five outcomes are coarse
    assert count < 100 or max(each.high - each.low for each in found) < 0.35
