import asyncio
import weakref

import pytest

from bot.operations.tuning import collect_every


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.mark.usefixtures("no_collector")
def test_the_timer_frees_cycles_again_and_again():
    async def cycles_freed():
        collect_every(0.01)
        freed = asyncio.Queue()
        for number in range(2):
            weakref.finalize(Cycle(), freed.put_nowait, number)
            assert await asyncio.wait_for(freed.get(), 60) == number

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:  # ends the timer too
        runner.run(cycles_freed())
