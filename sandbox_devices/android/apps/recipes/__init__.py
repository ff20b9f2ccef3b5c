from sandbox_devices.android.apps.recipes.browsing import RecipeBrowser
from sandbox_devices.android.apps.recipes.recipe_box import seeded_box
from sandbox_devices.android.sdk import LOCATION, AndroidState, App, Seed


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
