from device_bridge.android.groups import LOCATION
from device_bridge.android.state import AndroidState
from episodes.seeds import Seed
from sandbox_devices.android.apps.recipes.browsing import RecipeBrowser
from sandbox_devices.android.apps.recipes.recipe_box import seeded_box
from sandbox_devices.android.manifest import App


def _install(state: AndroidState, seed: Seed) -> None:
    state.packages[APP.package].write(seeded_box(seed))


APP: App = App(
    package="com.example.recipes",
    label="Recipes",
    icon="chef-hat",
    hue=50,
    main=RecipeBrowser,
    permissions=[*LOCATION, "CAMERA", "POST_NOTIFICATIONS"],
    is_new=True,
    install=_install,
)
