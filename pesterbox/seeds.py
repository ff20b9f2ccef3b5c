import re

MAX_SEED = 2**31 - 1
FIRST_TRAINING_SEED = 10_000
MAX_SEEDS = 1_000_000


def parse_seeds(text: str) -> list[int]:
    """Reads seeds such as `0-4,7`, and raises ValueError for anything else."""
    seeds: dict[int, None] = {}
    for part in text.split(","):
        match = re.fullmatch(r"\s*([0-9]{1,10})(?:-([0-9]{1,10}))?\s*", part)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not span or span[-1] > MAX_SEED or len(span) > MAX_SEEDS:
            raise ValueError(f"{part!r} is not a seed or a range of seeds, such as 3 or 0-4")
        seeds |= dict.fromkeys(span)
    return list(seeds)
