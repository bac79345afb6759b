"""A hundred learners on one server, each moving a slider every two seconds.

They speak Streamlit's protocol over loopback, and share the cores with the server. A change on
Overfit is timed until the page has answered it and has also sent the pictures along that slider,
if this learner lacks them. A browser paints without waiting for the first of those.
"""

import asyncio
import random
import time
from statistics import median

from benchmarks.learner import joining
from benchmarks.report import Result, p95, table
from benchmarks.servers import App, Server, serving

LEARNERS = 100
PERIOD = 2.0
CHANGES = 12  # for each learner
GIVE_UP_SECONDS = 180


def run(seed: int) -> None:
    ours, theirs = _measure("ours", "overfit", seed), _measure("tuned", "", seed)
    half = LEARNERS * CHANGES // 2  # by then the server has made most of the pictures
    table(
        f"{LEARNERS} learners on Overfit, a slider moved to a random stop every {PERIOD:g} s",
        "Tuned baseline",
        [
            Result("Change to whole answer, median", median(ours[0]), median(theirs[0])),
            Result("p95", p95(ours[0]), p95(theirs[0]), 2),
            Result("p95 of the second half", p95(ours[0][half:]), p95(theirs[0][half:])),
            Result("Peak memory", ours[1], theirs[1], unit="MB"),
        ],
    )
    asked = LEARNERS * CHANGES
    print(
        f"\nOf {asked:,} changes we served {len(ours[0]):,}, and the baseline {len(theirs[0]):,}."
    )


def _measure(app: App, page: str, seed: int) -> tuple[list[float], float]:
    with serving(app) as server:
        return asyncio.run(_lesson(server, page, seed))


async def _lesson(server: Server, page: str, seed: int) -> tuple[list[float], float]:
    waits: list[float] = []
    peak = 0.0
    all_here = asyncio.Barrier(LEARNERS)

    async def learn(rng: random.Random) -> None:
        nonlocal peak
        async with joining(server.address, page) as learner:
            await all_here.wait()
            due = time.perf_counter() + rng.uniform(0, PERIOD)
            for _ in range(CHANGES):
                await asyncio.sleep(due - time.perf_counter())
                await learner.move_a_slider(rng)
                waits.append(1000 * (time.perf_counter() - due))  # from when it was due, if late
                peak = max(peak, server.megabytes())
                due += PERIOD

    async with joining(server.address, page):
        pass  # the teacher opens the page first
    learners = [asyncio.create_task(learn(random.Random(f"{seed} {n}"))) for n in range(LEARNERS)]
    done, late = await asyncio.wait(learners, timeout=GIVE_UP_SECONDS)
    for task in late:
        task.cancel()
    for task in done:
        task.result()
    return waits, peak
