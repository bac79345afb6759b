"""Record the README's animation from the real app."""

import io
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from benchmarks.chromium import blank_page, chromium, load, press
from benchmarks.servers import serving

SIZE = 1024, 576


def shots(page: Page, address: str) -> Iterator[int]:
    """Set up each picture, and yield how many milliseconds it is shown for."""
    load(page, f"{address}/grow?dataset=penguins")
    yield 2000
    for step in range(2, 14):
        press(page, "PageDown")
        if step < 8 or step == 13:
            yield 1100
    load(page, f"{address}/overfit?max_depth=2")
    yield 1500
    page.locator(".st-key-dt-max_depth").get_by_role("slider").focus()
    for depth in range(4, 16, 2):
        press(page, "ArrowUp")
        press(page, "ArrowUp")
        yield 2500 if depth == 14 else 700


def main() -> None:
    pictures, times = [], []
    with serving("ours") as server, chromium() as browser, blank_page(browser) as page:
        for milliseconds in shots(page, server.address):
            picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB").resize(SIZE)
            pictures.append(picture.quantize(128, Image.Quantize.FASTOCTREE))
            times.append(milliseconds)
    path = Path(__file__).with_name("tour.gif")
    pictures[0].save(path, save_all=True, append_images=pictures[1:], duration=times, loop=0)


if __name__ == "__main__":
    main()
