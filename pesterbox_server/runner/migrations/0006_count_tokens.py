from django.db import migrations

COUNT_TOKENS = """
    UPDATE episodes_episode SET input_tokens = sums.input_tokens, output_tokens = sums.output_tokens
    FROM (
        SELECT
            episode_id,
            coalesce(sum((notes ->> 'input_tokens')::bigint), 0) AS input_tokens,
            coalesce(sum((notes ->> 'output_tokens')::bigint), 0) AS output_tokens
        FROM runner_turn GROUP BY episode_id
    ) AS sums
    WHERE id = sums.episode_id AND sums.input_tokens + sums.output_tokens > 0
"""


class Migration(migrations.Migration):
    dependencies = [("episodes", "0011_loops_and_tokens"), ("runner", "0005_count_questions")]

    operations = [migrations.RunSQL(COUNT_TOKENS, migrations.RunSQL.noop)]
