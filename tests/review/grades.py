from pesterbox.grades import Encounter, Grade, MilestoneResult


def grade(score=1.0, **fields):
    """With no score, one that ended in error."""
    figures = {"status": "graded", "score": score, "goal_score": score, "success": score == 1, "ended": "finished"}
    return Grade(
        **{"episode": None, "task": "popups-11", "task_version": 1, "seed": 0, "variant": "default", "agent": "mine"}
        | {"screen": "window", "clock": "stepped", "backend": "browser", "max_steps": 50}
        | ({"status": "error", "error": "Trace\nIt broke."} if score is None else figures)
        | fields
    )


def pair(first, second, kind="price-change", goal="shop.buy-product", seed=0, **fields):
    """Gives the grades of both cases, with these scores."""
    task = f"{kind}.{goal}"
    shared = {"task": task, "goal": goal, "suite": "judgement", "pair": f"{task}/{seed}", "pair_kind": kind}
    return [
        grade(score, **shared, seed=seed, variant=case, case=case, **fields)
        for case, score in (("within", first), ("beyond", second))
    ]


def milestone(name, earned):
    return MilestoneResult(name=name, expected="", actual="", events=[], weight=50, earned=float(earned))


def met(kind, outcome):
    return Encounter(name=kind, expected="", actual="", events=[], outcome=outcome)
