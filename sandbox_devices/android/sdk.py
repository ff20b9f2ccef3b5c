"""Gathers what most of Android's apps are written with. Nothing that it imports may import an app."""

from device_bridge.android.groups import BACKGROUND, BLUETOOTH, LOCATION, MEDIA, Group
from device_bridge.android.packages import Access, Mode, Op, Package
from device_bridge.android.state import SHARED_STORAGE, AndroidState
from episodes.events import Event
from episodes.seeds import Seed
from sandbox_devices.android.asking import AskingScreen, ask_up_front
from sandbox_devices.android.events import MessageSent, PermissionChanged, PlaybackChanged, WindowsChanged
from sandbox_devices.android.manifest import LAUNCHER, SETTINGS, App, all_apps, packages_labelled
from sandbox_devices.android.permissions import Button, choose_in_settings
from sandbox_devices.android.phone import Phone
from sandbox_devices.android.screen import Screen
from sandbox_devices.android.system.permission_dialog import request_permissions
from sandbox_devices.android.user_data import UserData
from sandbox_devices.android.widgets import Confirmation, FormScreen, Heading, Item, ListScreen, Menu, Note, Prompt, Row
