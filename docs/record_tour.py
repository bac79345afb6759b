"""Record the README's animation from the guided course."""

import io
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from benchmarks.chromium import blank_page, chromium
from benchmarks.servers import serving

SIZE = 960, 540
AT_REST = 1500  # milliseconds, by which the rows have stopped moving


def open_stop(page: Page, address: str, lesson: str, stop: int) -> None:
    page.goto(f"{address}/learn?lesson={lesson}#stop={stop}")
    page.locator(f"[data-stop='{stop}'] .lesson-stage[data-ready=true]").wait_for()


def shots(page: Page, address: str) -> Iterator[int]:
    """Set up each picture, and yield how many milliseconds it is shown for."""
    for stop in (2, 3):
        open_stop(page, address, "growing-a-tree", stop)
        yield 2200

    open_stop(page, address, "the-best-question", 3)
    yield 1800
    page.locator(".offered").first.click()
    yield 3000

    open_stop(page, address, "overfitting", 2)
    yield 1500
    slider = page.locator(".sliders input")
    for position in (3, 5, 7, 11):
        slider.fill(str(position))
        slider.blur()
        yield 800

    page.goto(f"{address}/learn")
    yield 2500


def main() -> None:
    pictures, times = [], []
    with serving("ours") as server, chromium() as browser, blank_page(browser) as page:
        for milliseconds in shots(page, server.address):
            page.wait_for_timeout(AT_REST)
            picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB").resize(SIZE)
            pictures.append(picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1))
            times.append(milliseconds)
    path = Path(__file__).with_name("tour.gif")
    pictures[0].save(path, save_all=True, append_images=pictures[1:], duration=times, loop=0)


if __name__ == "__main__":
    main()
