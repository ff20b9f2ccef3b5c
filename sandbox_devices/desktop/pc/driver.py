from pesterbox.user import User


async def read_desktop_file(user: User, name: str) -> str:
    await user.double_click(name)
    return (await user.find("Text", role="field")).value or ""
