from device_bridge.android.groups import LOCATION
from sandbox_devices.android.apps.audio_recorder.recorder import Recorder
from sandbox_devices.android.manifest import App

APP = App(
    package="com.example.audiorecorder",
    label="Audio Recorder",
    icon="mic",
    hue=25,
    main=Recorder,
    permissions=["RECORD_AUDIO", *LOCATION, "POST_NOTIFICATIONS"],
    is_new=True,
)
