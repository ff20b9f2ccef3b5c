from pesterbox.user import User
from sandbox_devices.android.driver import open_app


async def read_document(user: User, name: str) -> list[str]:
    await open_app(user, "Docs viewer")
    await user.click(name)
    return [line.name for line in await user.read_list("text")]
