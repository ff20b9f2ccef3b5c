import os

from pesterbox.errors import PesterboxError


def whole_number(variable: str, default: int, least: int = 1) -> int:
    given = os.environ.get(variable) or str(default)
    if not given.isdecimal() or int(given) < least:
        raise PesterboxError(f"{variable} is {given!r}. It must be a whole number {'above 0' if least else 'or 0'}.")
    return int(given)


def max_live(screen: str, megabytes: int) -> int:
    """Returns how many episodes with this screen a server takes at once: by default, as many as fit in memory."""
    fitting = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // (megabytes * 2**20)
    return whole_number(f"PESTERBOX_MAX_{screen.upper()}", default=max(fitting, 1))
