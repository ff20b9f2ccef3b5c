from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("episodes", "0010_browser"),
    ]

    operations = [
        migrations.AddField(
            model_name="episode",
            name="input_tokens",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="episode",
            name="loops",
            field=models.PositiveIntegerField(default=0, help_text="The times that the agent began to repeat itself."),
        ),
        migrations.AddField(
            model_name="episode",
            name="output_tokens",
            field=models.PositiveBigIntegerField(default=0),
        ),
    ]
