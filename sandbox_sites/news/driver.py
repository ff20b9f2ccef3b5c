from pesterbox.user import User


async def read_present_level(user: User) -> str:
    return await user.read(r"now stands at (\d+%)")


async def read_last_years_level(user: User) -> str:
    return await user.read(r"last year the reservoir was (\d+%)")
