"""This module holds the part of `export` that writes data sets for training."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from pesterbox.agents.chat_turns import ChatOptions
from pesterbox.agents.options import read_settings
from pesterbox.agents.syntaxes import Syntax
from pesterbox.agents.syntaxes.choosing import find_syntax, implied_coordinates
from pesterbox.errors import PesterboxError
from pesterbox.grades import Grade
from pesterbox.wording import counted
from pesterbox_server.database import open_database
from pesterbox_server.review.verdicts import is_doubted_success, reviewed, reviews_of
from pesterbox_server.runner.results import results_file, stream_results

DISPUTED = "a reviewer called the grade wrong"


def add_arguments(parser: CommandParser) -> None:
    parser.add_argument(
        "--syntax", help="as for chat:, with its settings, such as qwen,coordinates=grid,screenshots=1 (default: json)"
    )
    parser.add_argument("--allow-test", action="store_true", help="put test episodes in a data set too")
    parser.add_argument(
        "--against", type=Path, action="append", metavar="RUN", help="for preference, a run with wrong answers"
    )


def refuse_options(options: Mapping[str, Any]) -> None:
    if given := next((name for name in ("syntax", "allow_test", "against") if options[name]), None):
        raise PesterboxError(f"--{given.replace('_', '-')} is for a data set. Add a --format, such as sft.")


def export(run: Path, folder: Path, format: str, options: Mapping[str, Any]) -> None:
    from pesterbox_server.review.training.writing import GAPS, DataSet  # which needs an extra

    if bool(options["against"]) != (format == "preference"):
        raise PesterboxError("--format preference and --against, a run such as baseline:accept's, go together.")
    chat, grades = _chat_options(options["syntax"] or "json"), stream_results(run)
    if not (first := next(grades, None)):
        raise PesterboxError(f"{results_file(run)} holds no grades.")
    against = chain.from_iterable(map(stream_results, options["against"] or ()))
    open_database()
    data_set = DataSet(format, chat, allow_test=options["allow_test"], against=_undisputed(against))
    card = data_set.card
    data_set.write(_as_reviewed(chain([first], grades), card.left_out), folder)
    for why, count in card.left_out.items():
        print(f"Left out {counted(count, 'episode')}: {why}.", file=sys.stderr)
    if not card.rows:
        raise PesterboxError(f"Nothing in {run} can be exported.")
    print(f"Data set ({counted(card.rows, 'row')} from {counted(card.episodes, 'episode')}): {folder}")
    print(f"A model that is trained on it plays as --agent {card.agent}")
    if card.held_out:
        print("Warning: it has goals or kinds that the suite test holds out. Its card names them.", file=sys.stderr)
    if card.left_out.keys() & GAPS:
        raise PesterboxError("The export is incomplete.")


def _as_reviewed(grades: Iterable[Grade], left_out: Counter[str]) -> Iterator[Grade]:
    """Yields the grades with their overriding scores, but for the successes that a reviewer has put in doubt."""
    for grade in grades:
        if is_doubted_success(grade, verdicts := reviews_of([grade])):
            left_out[DISPUTED] += 1
        else:
            yield from reviewed([grade], verdicts)


def _undisputed(grades: Iterable[Grade]) -> Iterator[Grade]:
    return (grade for grade in grades if not any(each.disputes for each in reviews_of([grade]).values()))


def _chat_options(written: str) -> ChatOptions:
    """Points are in pixels unless the settings, the syntax or the model's name say otherwise."""
    name, *settings = written.split(",")
    options = read_settings(ChatOptions, "--syntax", ["model=MODEL", *settings], syntax=name)
    if type(syntax := find_syntax(name)).write is Syntax.write:
        raise PesterboxError(f"The syntax {name!r} needs a `write` method to be exported.")
    if options.coordinates or implied_coordinates(options.model, syntax):
        return options
    return options.model_copy(update={"coordinates": "pixels"})
