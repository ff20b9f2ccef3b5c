import sys
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from pesterbox.errors import PesterboxError
from pesterbox.wording import counted
from pesterbox_server.management import baselines, batches
from pesterbox_server.management.base import TaskCommand
from pesterbox_server.management.scores import print_table
from pesterbox_server.review.leaderboard import Board, Entrant, Standing, boards, entrants_in, left_out, shared_episodes
from pesterbox_server.review.leaderboard_page import write_leaderboard
from pesterbox_server.runner.players import BASELINES
from pesterbox_server.runner.results import read_results


class Command(TaskCommand):
    help = "Ranks runs on the episodes that they share, with the baselines beside them, and writes leaderboard.html."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("runs", metavar="RUN", type=Path, nargs="+", help="a run's folder, or its results.jsonl")
        parser.add_argument(
            "--out",
            type=Path,
            default=Path("leaderboard"),
            help="the folder for the page and the baselines' results; give it again to resume (default: %(default)s)",
        )
        parser.add_argument(
            "--baselines",
            type=baselines.baseline_list,
            default=BASELINES,
            dest="agents",
            metavar="NAMES",
            help=f"those to play where no RUN has them, or none (default: {','.join(baselines.NAMES)})",
        )
        batches.add_parallel_argument(parser)
        parser.add_argument("--celery", action="store_true", help="play on the workers that `pesterbox worker` starts")

    def handle(self, *, runs: list[Path], out: Path, agents: list[str], parallel: int, celery: bool, **_: Any) -> None:
        given = _read(runs)
        shared = shared_episodes(given)
        jobs, refusals = baselines.plan(agents, given, shared)
        if len(given) == 1 and not jobs:
            raise PesterboxError(" ".join([*refusals, "A leaderboard needs a second run, or a baseline."]))
        for note in (notes := [*left_out(given, shared), *refusals]):
            print(note, file=sys.stderr)
        played = baselines.play(jobs, out, parallel, celery) if jobs else []
        ranked = boards(baselines.joined(given, entrants_in(str(out), played)), shared)
        try:
            out.mkdir(parents=True, exist_ok=True)
            page = write_leaderboard(ranked, notes, out)
        except OSError as error:
            raise PesterboxError(f"Can't write to {out} ({error.strerror}). Choose another --out.") from None
        for board in ranked:
            _print_board(board)
        print(f"Leaderboard: {page}")
        if errors := [grade for grade in played if grade.status == "error"]:
            cause = (errors[0].error or "").strip().rpartition("\n")[2]
            raise PesterboxError(
                f"{len(errors)} of the baselines' episodes ended in error, the first with: {cause}\n"
                "The same command plays them again."
            )


def _read(places: Sequence[Path]) -> list[Entrant]:
    runs = [(place, read_results(place)) for place in places]
    for (first, in_first), (second, in_second) in combinations(runs, 2):
        if in_first == in_second:
            raise PesterboxError(f"{first} and {second} are the same run. Name it once.")
    return [entrant for place, grades in runs for entrant in entrants_in(str(place), grades)]


def _print_board(board: Board) -> None:
    def cells(standing: Standing) -> list[object]:
        row = standing.row
        name = f"{standing.rank or '-'} {row.label}"
        part = f", on {len(row.grades)} of them" * (len(row.grades) < board.size)
        won = [row.pairs.win_rate or "-"] * board.has_pairs
        return [name + part, *won, row.summary.success_rate, row.summary.score]

    print(f"{board.name}. Ranked on {counted(board.size, 'episode')}.")
    print_table(("Agent", *["Pairs won"] * board.has_pairs, "Success", "Score"), map(cells, board.standings))
    if differing := board.differing_settings:
        print(f"Warning: the runs differ in their {', '.join(differing)}.", file=sys.stderr)
