"""Collects groups of rollouts from the suite `train`, and computes each rollout's advantage, as GRPO does.

The policy clicks at random, so `reward` seldom tells its rollouts apart. Progress often does.
"""

import argparse
import random
from statistics import fmean, pstdev

from pesterbox import Client, Episode, Grade, Sampler
from pesterbox.actions import Click

PROGRESS_WEIGHT = 0.5
clicks = random.Random(0)


def policy(episode: Episode) -> Click:
    """Put your model here. Its turns for the whole group can go to its server as one batch."""
    assert episode.observation
    shot = next(iter(episode.observation.screens.values()))
    return Click(x=clicks.randrange(shot.width), y=clicks.randrange(shot.height))


def roll_out(box: Client, group: list[Episode]) -> list[Grade]:
    """Returns the grades that have a reward. An episode that fails is left out, and the rest go on."""
    running = group
    while running:
        outcomes = box.step_many({episode: policy(episode) for episode in running})
        for episode, outcome in outcomes.items():
            if outcome.error:
                episode.grade(error=outcome.error.message)
        running = [episode for episode, each in outcomes.items() if each.observation and not each.observation.done]
    return [grade for episode in group if (grade := episode.grade()).status == "graded"]


def advantages(returns: list[float]) -> list[float]:
    spread = pstdev(returns) if returns else 0
    return [(each - fmean(returns)) / spread if spread else 0 for each in returns]


def main(groups: int, size: int, steps: int) -> None:
    by_reward = with_progress = 0
    with Client.local() as box:
        sampler = Sampler([task for task in box.tasks("train") if "headless" in task.screens], seed=0)
        for _ in range(groups):
            task, seed, variant = sampler.draw()
            group = box.start_group(task, seed, size=size, variant=variant, screen="headless", max_steps=steps)
            grades = roll_out(box, group)
            found = advantages([(each.reward or 0) + PROGRESS_WEIGHT * (each.progress or 0) for each in grades])
            by_reward += any(advantages([each.reward or 0 for each in grades]))
            with_progress += any(found)
            print(f"{task:50}", *(f"{each:+.2f}" for each in found), flush=True)
            if not any(found):  # a curriculum: spend less on a task that teaches nothing yet
                sampler.set_weights({task: sampler.weights[task] / 2})
    print(f"Of {groups} groups, reward alone ranks {by_reward}, and with progress {with_progress}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--groups", type=int, default=12)
    parser.add_argument("--size", type=int, default=4)
    parser.add_argument("--steps", type=int, default=15)
    main(**vars(parser.parse_args()))
