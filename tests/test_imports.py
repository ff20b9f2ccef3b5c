"""No module imports itself by way of others. Imports in functions and under `TYPE_CHECKING` count too."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest

PACKAGES = ("device_bridge", "sandbox_devices")


def test_no_modules_import_each_other():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    importers = {module: graph.find_modules_that_directly_import(module) for module in graph.modules}
    try:
        TopologicalSorter(importers).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(error.args[1]))
