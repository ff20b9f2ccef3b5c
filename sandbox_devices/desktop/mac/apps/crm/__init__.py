from sandbox_devices.desktop.mac.apps.crm.main_window import Crm

APP = Crm
