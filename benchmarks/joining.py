"""A class joins a new server within ten seconds, each learner on another page, table and seed.

The pages come round in turn, and tables are drawn from all the bundled ones, so that the cache
helps no one. A wait runs from when the learner was due until the page's whole first run has
arrived. Learners speak Streamlit's protocol over loopback, with compression, and share the cores
with the server. They fetch no scripts, as if those were in their browsers' caches.
"""

import asyncio
import random
import time
from collections.abc import Iterator
from statistics import median

from benchmarks.learner import joining
from benchmarks.report import columns, p95
from benchmarks.servers import Server, serving
from dtlab.data.catalogue import ENTRIES
from dtlab.topics import site_map

CLASSES = (120, 240)
SECONDS = 10
GIVE_UP_SECONDS = 120
HEADINGS = ("Learners", "Served", "Median, ms", "p95, ms", "Slowest, ms", "CPU a join, ms", "MB")


def run(seed: int) -> None:
    columns(f"A class joins in {SECONDS} s", HEADINGS, _rows(seed))
    print(
        "\nThe target is a p95 under 1,000 ms for 120; for 240, all served at the same CPU a join."
    )


def _rows(seed: int) -> Iterator[tuple[str | float, ...]]:
    for learners in CLASSES:
        with serving("ours") as server:
            waits, cpu = asyncio.run(_join(server, learners, random.Random(seed)))
            times = median(waits), p95(waits), max(waits), 1000 * cpu / learners
            yield str(learners), str(len(waits)), *times, server.megabytes()


async def _join(server: Server, learners: int, rng: random.Random) -> tuple[list[float], float]:
    waits: list[float] = []
    all_served = asyncio.Event()

    async def join(page: str, query: str, due: float) -> None:
        await asyncio.sleep(due - time.perf_counter())
        async with joining(server.address, page, query):
            waits.append(1000 * (time.perf_counter() - due))
            if len(waits) == learners:
                all_served.set()
            await all_served.wait()

    async with joining(server.address):
        pass  # the teacher opens Start first
    start, cpu = time.perf_counter(), server.cpu_seconds()
    tasks = [
        asyncio.create_task(
            join(
                site_map.PAGES[number % len(site_map.PAGES)].path,
                f"dataset={rng.choice(list(ENTRIES))}&seed={rng.randrange(10**6)}",
                start + rng.uniform(0, SECONDS),
            )
        )
        for number in range(learners)
    ]
    done, late = await asyncio.wait(tasks, timeout=GIVE_UP_SECONDS, return_when="FIRST_EXCEPTION")
    for task in late:
        task.cancel()
    for task in done:
        task.result()
    return waits, server.cpu_seconds() - cpu
