from sandbox_devices.android.apps.calculator.keypad import CalculatorKeypad
from sandbox_devices.android.sdk import App

APP = App(
    package="com.android.calculator2",
    label="Calculator",
    icon="calculator",
    hue=160,
    main=CalculatorKeypad,
    is_system=True,
)
