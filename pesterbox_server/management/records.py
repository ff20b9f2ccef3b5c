"""This module opens the database for a command that also works on results from another machine."""

import sys
from collections.abc import Sequence

from grading.regrading import stored_episodes
from pesterbox.errors import PesterboxError
from pesterbox.grades import Grade
from pesterbox.wording import counted
from pesterbox_server.database import has_database, open_database

LEFT_OUT = "any reviews and screenshots are left out"


def open_records(grades: Sequence[Grade]) -> bool:
    """Returns whether the database is open and has some of these episodes. It warns of those that it lacks."""
    ids, known = {grade.episode for grade in grades if grade.episode}, 0
    if ids and has_database():
        try:
            open_database()
        except PesterboxError as error:
            print(f"Warning: {LEFT_OUT}. {error}", file=sys.stderr)
            return False
        known = len(stored_episodes(ids))
    if unknown := len(ids) - known:
        print(f"Warning: this machine has no record of {counted(unknown, 'episode')}, so {LEFT_OUT}.", file=sys.stderr)
    return known > 0
