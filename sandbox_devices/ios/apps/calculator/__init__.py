from sandbox_devices.calculator import Keypad
from sandbox_devices.ios.sdk import App, Screen


class Calculator(Keypad, Screen):
    is_dark = True


APP = App(
    bundle_id="com.apple.calculator",
    name="Calculator",
    icon="calculator",
    background="linear-gradient(#3a3a3c, #111)",
    ink="#ff9f0a",
    main=Calculator,
)
