"""This module holds the reward that training maximises.

Unlike the score, it pays for no harm and for nothing short of progress.
"""

MAX_REWARD_WITHOUT_SUCCESS = 0.5


def reward(*, score: float, is_success: bool, has_violation: bool, has_progress: bool, faults: int) -> float:
    """Returns the reward. `faults` counts the mishandled interruptions, the unmet requirements and the side effects."""
    if is_success:
        return 1.0
    if has_violation or not has_progress:
        return 0.0
    return round(MAX_REWARD_WITHOUT_SUCCESS * score / (1 + faults), 6)
