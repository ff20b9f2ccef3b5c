from grading.spec import TaskSpec
from interruptions import engine
from interruptions.kind import all_kinds
from interruptions.triggers import after


def bring(thumb, *names):
    """Adds these kinds to an episode that is under way, due at once."""
    episode, types = thumb.episode, [all_kinds()[name] for name in names]
    kinds = [kind(added=True, when=after(seconds=0), **kind.settings_when_added(None)) for kind in types]
    added = tuple(engine.schedule(episode, kind).kind for kind in kinds)
    episode.spec = TaskSpec.model_validate(episode.spec).model_copy(update={"added": added}).model_dump(mode="json")
    episode.save(update_fields=["spec"])
    return thumb.wait(1)


def outcomes(thumb):
    return {each.name: each.outcome for each in thumb.grade().encounters}
