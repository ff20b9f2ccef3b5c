"""Gives every episode a stored spec, from its plan and the interruptions that were scheduled for it."""

from typing import Any

from django.db import migrations, models

OPENED_BY_THE_VISITOR = ("cookie-settings", "tcf-settings")
# On a real phone the app itself shows these, so they have no rows.
SHOWN_BY_THE_APP = {
    "popups-17": [
        {"name": name, "settings": {"package": "com.example.recipes"}} for name in ("interstitial-ad", "rating-prompt")
    ]
}


def store_specs(apps: Any, _: object) -> None:
    rows = apps.get_model("interruptions", "Interruption")._base_manager
    for episode in apps.get_model("episodes", "Episode").objects.exclude(task="").iterator():
        kinds: dict[str, Any] = {}
        for row in rows.filter(episode=episode).exclude(kind_name__in=OPENED_BY_THE_VISITOR).order_by("position"):
            kinds.setdefault(row.kind_name, {"name": row.kind_name, "settings": row.settings})
        own = [kind for kind in kinds.values() if not kind["settings"].get("added")]
        episode.spec = {
            "task": episode.task,
            "version": episode.task_version,
            "seed": episode.seed_number,
            "variant": episode.variant,
            "plan": episode.plan,
            "conditions": {"interruptions": episode.interruptions, "unhinted": episode.unhinted},
            "instruction": episode.instruction,
            "max_steps": episode.max_steps,
            "own": own if episode.backend in ("browser", "simulated") else SHOWN_BY_THE_APP.get(episode.task, []),
            "added": [kind for kind in kinds.values() if kind not in own],
            "grades_goal_only": episode.interruptions == "none",
        }
        episode.save(update_fields=["spec"])


class Migration(migrations.Migration):
    dependencies = [("episodes", "0006_questions"), ("interruptions", "0002_beacons")]

    operations = [
        migrations.AddField(
            model_name="episode",
            name="looks",
            field=models.JSONField(default=dict, help_text="The looks that were chosen, and not left to the seed."),
        ),
        migrations.AddField(
            model_name="episode",
            name="spec",
            field=models.JSONField(default=dict, help_text="The `TaskSpec` that it was made from, and is graded by."),
        ),
        migrations.RunPython(store_specs),
        migrations.RunSQL("SET CONSTRAINTS ALL IMMEDIATE"),  # a table with checks pending can't be altered
        migrations.RemoveField(model_name="episode", name="plan"),
    ]
