from sandbox_devices.android.apps.weatherdemo.outlook import Outlook
from sandbox_devices.android.sdk import BACKGROUND, LOCATION, App

APP = App(
    package="com.example.weatherdemo",
    label="WeatherDemo",
    icon="cloud-sun",
    hue=230,
    main=Outlook,
    permissions=[*LOCATION, BACKGROUND, "POST_NOTIFICATIONS"],
)
