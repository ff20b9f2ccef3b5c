from sandbox_devices.android.apps.osmand.street_map import StreetMap
from sandbox_devices.android.sdk import BACKGROUND, LOCATION, App, Op

APP = App(
    package="net.osmand",
    label="OsmAnd",
    icon="map",
    hue=55,
    main=StreetMap,
    permissions=[*LOCATION, BACKGROUND, "CAMERA", "RECORD_AUDIO", "POST_NOTIFICATIONS"],
    special_access=[Op.OVERLAY],
)
