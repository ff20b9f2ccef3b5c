"""Gathers what most of iOS's apps are written with. Nothing that it imports may import an app."""

from sandbox_devices.ios.device import Ios
from sandbox_devices.ios.manifest import LOCATION, App, Resource, all_apps
from sandbox_devices.ios.screen import Screen
from sandbox_devices.ios.widgets import Alert, ListScreen, Row, Section
