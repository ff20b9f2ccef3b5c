import pytest


@pytest.fixture
def arrive(visit):
    def start(task, case, path="", seed=1):
        visitor = visit(task, seed, variant=case)
        visitor.get(path)
        return visitor

    return start
