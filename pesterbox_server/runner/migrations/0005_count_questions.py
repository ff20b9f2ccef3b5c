from django.apps.registry import Apps
from django.db import migrations


def count_questions(apps: Apps, schema_editor: object) -> None:
    """An episode that ended by asking has that action in its last turn, before any `finish`."""
    episodes, turns = apps.get_model("episodes", "Episode"), apps.get_model("runner", "Turn")._base_manager
    for turn in turns.filter(episode__ended="finished", actions__contains=[{"type": "ask_user"}]).iterator():
        ending = next(action["type"] for action in turn.actions if action["type"] in ("ask_user", "finish"))
        is_last = not turns.filter(episode=turn.episode_id, id__gt=turn.id).exclude(actions=[]).exists()
        if is_last and ending == "ask_user":
            episodes._base_manager.filter(id=turn.episode_id).update(questions=1)


class Migration(migrations.Migration):
    dependencies = [("episodes", "0006_questions"), ("runner", "0004_uploads_and_assignments")]

    operations = [migrations.RunPython(count_questions, migrations.RunPython.noop)]
