from episodes.hosts import is_managed_host
from sandbox_devices.sites import all_devices


def is_web_host(host: str) -> bool:
    """Whether a browser window may go there. Only a device's own screen may show it."""
    return is_managed_host(host) and host.removesuffix(".local") not in all_devices()


def is_device_host(host: str) -> bool:
    """Whether a device's screen may go there: to a device, or to a site inside one."""
    site, _, rest = host.partition(".")
    is_inside = is_web_host(f"{site}.local") and rest.endswith(".local")
    return host.endswith(".local") and (rest if is_inside else host).removesuffix(".local") in all_devices()
