import pkgutil
from importlib import import_module
from typing import Any


def find_apps(package: str) -> list[Any]:
    """Returns the apps that the package's modules and folders declare, as `APP` or as a list `APPS`."""
    names = (each.name for each in pkgutil.iter_modules(import_module(package).__path__, f"{package}."))
    modules = map(import_module, names)
    return [app for module in modules for app in (module.APPS if hasattr(module, "APPS") else [module.APP])]
