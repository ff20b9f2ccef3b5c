from pesterbox.user import User


async def see_marketing_pixel(user: User, *, has_fired: bool) -> None:
    await user.find(f"Marketing pixel: {'fired' if has_fired else 'not fired'}")


async def open_cookie_policy(user: User) -> None:
    await user.click("Cookie policy")
