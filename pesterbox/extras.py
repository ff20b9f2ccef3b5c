from collections.abc import Iterator
from contextlib import contextmanager

from pesterbox.errors import PesterboxError


class MissingExtra(PesterboxError, ImportError):
    pass


@contextmanager
def extra(name: str, module: str = "") -> Iterator[None]:
    """Turns a failed import of an optional library into advice. Name its module if the extra's name differs."""
    try:
        yield
    except ImportError as error:
        if (error.name or "").partition(".")[0] != (module or name):
            raise
        raise MissingExtra(
            f"This needs the {name} extra ({error}). In the clone, run `bin/pesterbox install {name}`; "
            f"or, for an environment of your own, `pip install '.[{name}]'`."
        ) from None
