from datetime import timedelta

from sandbox_devices.android.sdk import AskingScreen, Group, Phone, Seed, UserData

_GOAL = 8000
_STEPS_A_MILE = 2100


def steps_taken(seed: Seed, days_ago: int) -> int:
    return seed.number(f"stride/{days_ago}", 3200, 11_800)


class StepSync(UserData):
    is_on: bool = False


class StepCounter(AskingScreen):
    days_ago: int = 1

    def context(self, phone: Phone) -> dict[str, object]:
        seed, package = phone.episode.seed, phone.package
        is_counting = package.read(StepSync).is_on and package.holds(Group.ACTIVITY)
        days = {ago: seed.start.date() - timedelta(days=ago) for ago in range(6, -1, -1)}
        steps = {ago: steps_taken(seed, ago) for ago in days}
        steps[0] = steps[0] // 3 if is_counting else 0
        shown = steps[self.days_ago]
        return {
            "week": [(ago, day, 100 * steps[ago] // max(steps.values())) for ago, day in days.items()],
            "day": days[self.days_ago],
            "steps": f"{shown:,}",
            "goal": f"{_GOAL:,}",
            "percent": 100 * shown // _GOAL,
            "figures": {"miles": round(shown / _STEPS_A_MILE, 1), "kcal": shown // 24, "minutes": shown // 105},
            "is_counting": is_counting,
        }

    def on_allowed(self, phone: Phone) -> None:
        phone.package.write(StepSync(is_on=True))
        self.days_ago = 0
