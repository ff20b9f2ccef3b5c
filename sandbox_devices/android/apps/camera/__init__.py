from sandbox_devices.android.apps.camera.viewfinder import CameraViewfinder
from sandbox_devices.android.sdk import LOCATION, App, Group

APP = App(
    package="com.android.camera2",
    label="Camera",
    icon="camera",
    hue=270,
    main=CameraViewfinder,
    permissions=["CAMERA", "RECORD_AUDIO", *LOCATION],
    is_system=True,
    granted_by_default=[Group.CAMERA, Group.MICROPHONE],
)
