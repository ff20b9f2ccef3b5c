from episodes.hosts import is_managed_host
from sandbox_devices.sites import all_devices


def is_web_host(host: str) -> bool:
    """Returns whether a browser may go to the host. A device's host is only for that device's controller."""
    return is_managed_host(host) and host.removesuffix(".local") not in all_devices()


def is_device_host(host: str) -> bool:
    """Returns whether the host is a device, or a site inside one."""
    site, _, rest = host.partition(".")
    is_inside = is_web_host(f"{site}.local") and rest.endswith(".local")
    return host.endswith(".local") and (rest if is_inside else host).removesuffix(".local") in all_devices()
