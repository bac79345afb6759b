"""A lecture hall in one room, while someone else on the server grows forests."""

import asyncio
import itertools
import os
import tempfile
import time
from collections.abc import Awaitable, Iterable

from benchmarks.learner import joining
from benchmarks.room_client import RoomClient
from benchmarks.servers import Server, serving
from dtlab.lessons.course import built_in
from dtlab.room import folder
from dtlab.room.live import load
from dtlab.room.opening import open_room

LEARNERS = 500
QUESTION, ANSWERS = "gini", ("0.375", "0.625", "0.25")


def run(seed: int) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as data:
        os.environ[folder.VARIABLE] = data
        code = open_room(built_in().sources["workshop"])
        with serving("ours") as server:
            figures, forests = asyncio.run(_lesson(server, code, seed))
        room = load(code)  # the server has been killed
        kept = sum(QUESTION in learner.answers for learner in room.learners) if room else 0
    joined, answered, revealed, added = figures
    rows = [
        ("All have joined", joined, 10_000, "ms"),
        ("All answers are acknowledged", answered, 2000, "ms"),
        ("Answers lost when the server is killed", LEARNERS - kept, 0, ""),
        ("A reveal reaches the last of them", revealed, 250, "ms"),
        ("Memory added", added, 100, "MB"),
    ]
    print(f"\n### {LEARNERS} learners in a room, while someone else grows forests\n")
    print("| What | Ours | Target |\n|---|--:|---|")
    for what, ours, target, unit in rows:
        verdict = "met" if ours <= target else "**missed**"
        print(f"| {what} | {ours:,.0f} {unit} | {f'{target:,} {unit}'.strip()}, {verdict} |")
    print(f"\nForests finished meanwhile: {forests}.", flush=True)


async def _lesson(server: Server, code: str, seed: int) -> tuple[list[float], int]:
    forests = 0

    async def grow(seeds: Iterable[int]) -> None:
        nonlocal forests
        for each in seeds:  # each seed is new to the cache
            async with joining(server.address, "forest", f"dataset=titanic&guess=skip&seed={each}"):
                forests += 1

    cookie = f"{folder.cookie_name()}={folder.teacher_key()}"
    teacher = await RoomClient.enter(server.address, code, "teacher", cookie)
    projector = await RoomClient.enter(server.address, code, "projector", cookie)
    await projector.command("go", 2)
    await grow([seed])
    before, forests = server.megabytes(), 0
    growing = asyncio.create_task(grow(itertools.count(seed + 1)))

    start = time.perf_counter()
    names = (f"Learner {number}" for number in range(LEARNERS))
    phones = await asyncio.gather(*(RoomClient.join(server.address, code, name) for name in names))
    joined = time.perf_counter() - start
    answered = await _timed(map(_answer, phones, itertools.cycle(ANSWERS)))
    await projector.command("forward")
    await asyncio.gather(*(phone.send("ping") for phone in phones))
    start = time.perf_counter()
    await projector.command("forward")
    last = max(await asyncio.gather(*(phone.until_settled(QUESTION) for phone in phones)))
    added = server.megabytes() - before
    await teacher.send("ping")
    if growing.done():
        growing.result()
    growing.cancel()
    return [1000 * joined, 1000 * answered, 1000 * (last - start), added], forests


async def _answer(phone: RoomClient, text: str) -> None:
    if refusal := await phone.answer(QUESTION, text):
        raise RuntimeError(refusal)


async def _timed(jobs: Iterable[Awaitable[None]]) -> float:
    start = time.perf_counter()
    await asyncio.gather(*jobs)
    return time.perf_counter() - start
