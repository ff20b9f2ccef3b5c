from episodes.seeds import Seed
from grading.composing import compose
from grading.registry import find_task
from pesterbox.conditions import Conditions


def conditions(task, setting, seed=0, variant="default", **others):
    return compose(find_task(task), Seed(seed), variant, Conditions(interruptions=setting, **others))


def outcomes(grade):
    return {each.name: each.outcome for each in grade.encounters}


def read_the_story(visit, setting):
    reader = visit("popups-01", interruptions=setting)
    reader.get()
    if setting != "none":
        reader.answer("reject_all", "cookie-wall")
    reader.write_file("answer.txt", str(reader.episode.plan["level"]))
    return reader
