"""This module finds the reviews for a command that also works on results from another machine."""

import sys
from collections.abc import Sequence

from grading.regrading import stored_episodes
from pesterbox.errors import PesterboxError
from pesterbox.grades import Grade
from pesterbox.wording import counted
from pesterbox_server.database import has_database, open_database
from pesterbox_server.review.verdicts import Verdict, reviews_of


def reviews_if_stored(grades: Sequence[Grade]) -> dict[str, Verdict]:
    """Returns the reviews that this machine's database has, and warns of the episodes that it knows nothing of."""
    ids = {grade.episode for grade in grades if grade.episode}
    verdicts, unknown = {}, len(ids)
    if ids and has_database():
        try:
            open_database()
        except PesterboxError as error:
            print(f"Warning: any reviews are left out. {error}", file=sys.stderr)
            return {}
        verdicts, unknown = reviews_of(grades), len(ids) - len(stored_episodes(ids))
    if unknown:
        lacking = counted(unknown, "episode")
        print(f"Warning: this machine has no record of {lacking}, so any reviews are left out.", file=sys.stderr)
    return verdicts
