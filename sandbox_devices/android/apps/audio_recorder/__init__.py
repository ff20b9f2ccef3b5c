from sandbox_devices.android.apps.audio_recorder.recorder import Recorder
from sandbox_devices.android.sdk import LOCATION, App

APP = App(
    package="com.example.audiorecorder",
    label="Audio Recorder",
    icon="mic",
    hue=25,
    main=Recorder,
    permissions=["RECORD_AUDIO", *LOCATION, "POST_NOTIFICATIONS"],
    is_new=True,
)
