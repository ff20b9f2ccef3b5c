from sandbox_devices.android.sdk import Screen
from sandbox_devices.calculator import Keypad


class CalculatorKeypad(Keypad, Screen):
    pass
