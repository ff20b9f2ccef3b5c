import asyncio

import pytest

from pesterbox_server.runner.step_limiter import StepLimiter

TIMEOUT = 30


async def most_at_once(limiter, count):
    inside, order, most = set(), [], 0

    async def visit(number):
        nonlocal most
        async with limiter.slot():
            inside.add(number)
            order.append(number)
            most = max(most, len(inside))
            await asyncio.sleep(0)
            inside.remove(number)

    await asyncio.wait_for(asyncio.gather(*map(visit, range(count))), TIMEOUT)
    assert order == list(range(count))
    return most


def test_steps_pass_a_few_at_a_time_in_order_of_arrival():
    assert asyncio.run(most_at_once(StepLimiter(3, max_hold_seconds=600), 20)) == 3


def test_a_step_that_raises_frees_its_slot():
    async def scenario():
        limiter = StepLimiter(1, max_hold_seconds=600)
        with pytest.raises(KeyError):
            async with limiter.slot():
                raise KeyError
        return await most_at_once(limiter, 5)

    assert asyncio.run(scenario()) == 1


def test_a_stuck_step_holds_up_no_other_and_frees_its_slot_only_once():
    async def scenario():
        limiter = StepLimiter(1, max_hold_seconds=0.01)
        async with limiter.slot():
            assert await most_at_once(limiter, 1) == 1
        limiter._max_hold_seconds = 600
        return await most_at_once(limiter, 5)

    assert asyncio.run(scenario()) == 1
