import json
import sys
from pathlib import Path
from typing import Any, NoReturn

from django.core.management import BaseCommand, CommandParser

from pesterbox.errors import PesterboxError
from pesterbox.wording import counted
from pesterbox_server.management.base import positive
from pesterbox_server.management.differences import Printer
from pesterbox_server.review.changes import flips
from pesterbox_server.review.comparison import Comparison
from pesterbox_server.review.comparison_data import as_data
from pesterbox_server.review.regressions import find_regressions
from pesterbox_server.runner.results import read_results

REGRESSED = 3
INCOMPLETE = 4


class Command(BaseCommand):
    help = "Pairs two runs' episodes by task, variant and seed, and prints B minus A with 95% intervals."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("a", metavar="A", type=Path, help="a run's folder, or its results.jsonl")
        parser.add_argument("b", metavar="B", type=Path, help="another")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print JSON, for a program")
        parser.add_argument("--all", action="store_true", dest="shows_all", help="print every row, changed or not")
        parser.add_argument(
            "--fail-on-regression", action="store_true", help=f"exit {REGRESSED} on a drop that is not down to chance"
        )
        parser.add_argument(
            "--fail-on-flip", action="store_true", help=f"exit {REGRESSED} if B fails any episode that A succeeded in"
        )
        parser.add_argument(
            "--allow-missing",
            type=positive,
            default=0,
            metavar="N",
            help=f"with either, let B lack a score for N of A's episodes before it exits {INCOMPLETE}",
        )

    def handle(
        self,
        *,
        a: Path,
        b: Path,
        as_json: bool,
        shows_all: bool,
        fail_on_regression: bool,
        fail_on_flip: bool,
        allow_missing: int,
        **_: Any,
    ) -> None:
        is_gate = fail_on_regression or fail_on_flip
        if allow_missing and not is_gate:
            raise PesterboxError("--allow-missing goes with --fail-on-regression or --fail-on-flip.")
        comparison = Comparison(read_results(a), read_results(b))
        if is_gate and comparison.is_one_run:
            raise PesterboxError("A and B are the very same episodes, so nothing could fail. Name two runs.")
        for warning in comparison.warnings():
            print(f"Warning: {warning}", file=sys.stderr)
        regressions = find_regressions(comparison)
        if as_json:
            print(json.dumps(as_data(comparison, regressions), indent=2))
        else:
            for place, (name, grades) in zip((a, b), comparison.sides.items(), strict=True):
                print(f"{name}: {place} ({', '.join(sorted({str(grade.agent) for grade in grades}))})")
            Printer(shows_all).show(comparison, regressions)
        if fail_on_regression and regressions:
            _fail(REGRESSED, f"B has {counted(len(regressions), 'regression')}.")
        if fail_on_flip and (failures := flips(comparison.pairs, to_success=False)):
            _fail(REGRESSED, f"{counted(len(failures), 'episode')} flipped to failure.")
        if is_gate and comparison.missing > allow_missing:
            lacking = f"B has no score for {comparison.missing} of A's episodes, which could hide a regression."
            _fail(INCOMPLETE, f"{lacking} Resume B, or give --allow-missing.")


def _fail(status: int, why: str) -> NoReturn:
    sys.stdout.flush()  # so that the verdict comes last in a log that has both streams
    print(f"pesterbox: {why}", file=sys.stderr)
    sys.exit(status)
