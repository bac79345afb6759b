"""Ten minutes of learners joining, uploading and leaving, with the server's memory each minute.

Twelve learners come and go, each visit on its own page, table and seed, while a browser uploads
tables of 5,000 rows. Memory is the server's resident size.
"""

import asyncio
import random
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks import shapes
from benchmarks.chromium import blank_page, chromium, upload
from benchmarks.learner import joining
from benchmarks.report import Bounded, against_limits
from benchmarks.servers import Server, serving
from dtlab.data.catalogue import ENTRIES

MINUTES = 10
AT_ONCE = 12
UPLOAD_ROWS = 5000
PAGES = ("grow", "overfit", "predict", "prune")


def run(seed: int) -> None:
    end = time.monotonic() + 60 * MINUTES
    with serving("ours") as server, ThreadPoolExecutor(1) as thread:
        uploads = thread.submit(_upload, server, seed, end)
        visits, memory = asyncio.run(_room(server, seed, end))
        print(f"\n### Soak\n\n{visits:,} visits and {uploads.result():,} uploads.")
    print(f"Memory at each minute, in MB: {', '.join(f'{each:.0f}' for each in memory)}.")
    against_limits("Memory in the soak", [Bounded("The highest of those", max(memory), 600, "MB")])


async def _room(server: Server, seed: int, end: float) -> tuple[int, list[float]]:
    async def come_and_go(rng: random.Random) -> int:
        """Each visit has its own table and seed, so the caches must keep evicting."""
        visits = 0
        while time.monotonic() < end:
            query = f"dataset={rng.choice(list(ENTRIES))}&seed={rng.randrange(10**6)}"
            async with joining(server.address, rng.choice(PAGES), query) as learner:
                for _ in range(3 * learner.has_sliders):
                    await asyncio.sleep(2)
                    await learner.move_a_slider(rng)
            visits += 1
        return visits

    learners = asyncio.gather(*(come_and_go(random.Random(f"{seed} {n}")) for n in range(AT_ONCE)))
    memory = []
    for _ in range(MINUTES):
        await asyncio.sleep(60)
        memory.append(server.megabytes())
    return sum(await learners), memory


def _upload(server: Server, seed: int, end: float) -> int:
    count = 0
    with chromium() as browser:
        while time.monotonic() < end:
            X, y = shapes.categories(UPLOAD_ROWS, 10, seed + count)
            table = X.round(4).assign(answer=y).to_csv(index=False).encode()
            with blank_page(browser) as page:
                page.goto(f"{server.address}/data")
                upload(page, table)
            count += 1
    return count
