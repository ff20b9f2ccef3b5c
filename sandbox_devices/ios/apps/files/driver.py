from pesterbox.user import User
from sandbox_devices.ios.driver import open_page, read_region


async def read_files(user: User, folder: str, ending: str) -> list[str]:
    """Returns the text of each of the folder's files whose name has this ending. It needs the iPad's sidebar."""
    await open_page(user, "Files", folder)
    names = {each.name for each in user.page.walk() if each.role == "button" and each.name.endswith(ending)}
    texts = []
    for name in sorted(names):
        await user.click(name, role="button")
        texts.append(await read_region(user, "Contents"))
        await user.click(folder, role="button")
    return texts
