"""This module gives means with 95% intervals that hold for a handful of episodes, even when all of them agree."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean

Z = NormalDist().inv_cdf(0.975)


def written(score: float, *, signed: bool = False) -> str:
    """Writes a score with two decimals. The noise of floating point is dropped first, so that it decides no tie."""
    return format(round(score, 9), "+z.2f" if signed else "z.2f")


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float
    high: float
    signed: bool = False

    @property
    def value(self) -> str:
        return written(self.mean, signed=self.signed)

    @property
    def interval(self) -> str:
        return " to ".join(written(end, signed=self.signed) for end in (self.low, self.high))

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0

    def __str__(self) -> str:
        return f"{self.value} ({self.interval})"


def rate(outcomes: Sequence[bool]) -> Estimate | None:
    return _wilson(outcomes) if outcomes else None


def rate_difference(first: Sequence[bool], second: Sequence[bool]) -> Estimate:
    """Returns the second rate minus the first, with Newcombe's interval. Neither may be empty."""
    a, b = _wilson(first), _wilson(second)
    below, above = math.hypot(b.mean - b.low, a.high - a.mean), math.hypot(b.high - b.mean, a.mean - a.low)
    return Estimate(mean := b.mean - a.mean, mean - below, mean + above, signed=True)


def _wilson(outcomes: Sequence[bool]) -> Estimate:
    count, share = len(outcomes), fmean(outcomes)
    centre = (count * share + Z**2 / 2) / (count + Z**2)
    margin = Z * math.sqrt(count * share * (1 - share) + Z**2 / 4) / (count + Z**2)
    return Estimate(share, max(0, min(share, centre - margin)), min(1, max(share, centre + margin)))


def mean_score(scores: Sequence[float]) -> Estimate | None:
    """For scores that are all 0 or 1, this is the Agresti-Coull interval."""
    return _padded(scores, lowest=0, padding=Z**2 / 2)


def mean_difference(differences: Sequence[float]) -> Estimate | None:
    """For differences between scores that are all 0 or 1, this is the Bonett-Price interval."""
    return _padded(differences, lowest=-1, padding=1)


def _padded(values: Sequence[float], *, lowest: float, padding: float) -> Estimate | None:
    """Returns a normal interval, after adding `padding` made-up values at each end of the range."""
    if not values:
        return None
    count, mean = len(values) + 2 * padding, fmean(values)
    centre = (math.fsum(values) + padding * (lowest + 1)) / count
    squares = math.fsum((each - centre) ** 2 for each in values)
    squares += padding * ((lowest - centre) ** 2 + (1 - centre) ** 2)
    margin = Z * math.sqrt(squares) / count
    low, high = max(lowest, min(mean, centre - margin)), min(1, max(mean, centre + margin))
    return Estimate(mean, low, high, signed=lowest < 0)
