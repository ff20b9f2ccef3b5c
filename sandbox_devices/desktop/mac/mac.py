from pathlib import Path, PurePath

from device_bridge.macos.state import MacState
from episodes.seeds import Seed
from sandbox_devices.desktop.desktop import installed
from sandbox_devices.desktop.mac import factory
from sandbox_devices.desktop.mac.apps.address_book import AddressBook
from sandbox_devices.desktop.mac.apps.utilities import TextEdit
from sandbox_devices.desktop.mac.system import MacOS
from sandbox_devices.desktop.window import Window


class Mac(MacOS):
    styled_folders = [Path(__file__).parents[1] / "apps", Path(__file__).parent / "apps"]
    apps = installed("mac", first=("Finder", "Contacts", "Kinfolio CRM", "TextEdit", "Terminal"))

    @classmethod
    def factory_state(cls, seed: Seed) -> MacState:
        return factory.factory_state(seed)

    def app_for(self, path: PurePath) -> type[Window]:
        return AddressBook if path.suffix == ".vcf" else TextEdit
