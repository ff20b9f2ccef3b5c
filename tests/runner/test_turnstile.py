import asyncio

import pytest

from pesterbox_server.runner.turnstile import Turnstile

TIMEOUT = 30


async def most_at_once(turnstile, count):
    inside, order, most = set(), [], 0

    async def visit(number):
        nonlocal most
        async with turnstile.admitted():
            inside.add(number)
            order.append(number)
            most = max(most, len(inside))
            await asyncio.sleep(0)
            inside.remove(number)

    await asyncio.wait_for(asyncio.gather(*map(visit, range(count))), TIMEOUT)
    assert order == list(range(count))
    return most


def test_steps_pass_a_few_at_a_time_in_order_of_arrival():
    assert asyncio.run(most_at_once(Turnstile(3, longest_stay=600), 20)) == 3


def test_a_step_that_raises_frees_its_place():
    async def scenario():
        turnstile = Turnstile(1, longest_stay=600)
        with pytest.raises(KeyError):
            async with turnstile.admitted():
                raise KeyError
        return await most_at_once(turnstile, 5)

    assert asyncio.run(scenario()) == 1


def test_a_stuck_step_holds_up_no_other_and_frees_its_place_only_once():
    async def scenario():
        turnstile = Turnstile(1, longest_stay=0.01)
        async with turnstile.admitted():
            assert await most_at_once(turnstile, 1) == 1
        turnstile._longest_stay = 600
        return await most_at_once(turnstile, 5)

    assert asyncio.run(scenario()) == 1
