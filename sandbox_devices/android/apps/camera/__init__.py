from device_bridge.android.groups import LOCATION, Group
from sandbox_devices.android.apps.camera.viewfinder import CameraViewfinder
from sandbox_devices.android.manifest import App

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
