"""Redraw the pictures in the docs: `python -m benchmarks.screenshots`. Needs Chromium on PATH."""

import shutil
from io import BytesIO
from threading import Thread

from PIL import Image, ImageChops, ImageOps
from playwright.sync_api import Page, sync_playwright

import cyplugin
from benchmarks.page import IMAGES, ROOT
from cyplugin.demo.tour import view_image
from cyplugin.mock import MockCytoscape
from cyplugin.service.server import Server
from cyplugin.service.state import Settings

EXAMPLES = ROOT / "examples"
GAP = 24


def save(image: Image.Image, name: str) -> None:
    image.convert("RGB").save(IMAGES / name, optimize=True)


def shot(page: Page, *clicks: str) -> Image.Image:
    for selector in clicks:
        page.locator(selector).first.click()
        page.wait_for_timeout(500)
    return ImageOps.expand(Image.open(BytesIO(page.screenshot())), 2, "#c3cbd3")


def photograph(page: Page, url: str) -> None:
    page.goto(url)
    tabs = [
        shot(page, "#tab-start"),
        shot(page, "#tab-results"),
        shot(page, ".row:has-text('Vega complex')"),
        shot(page, "#tab-runs", "#compare"),
    ]
    width, height = tabs[0].size
    strip = Image.new("RGB", ((width + GAP) * len(tabs) - GAP, height), "white")
    for place, tab in enumerate(tabs):
        strip.paste(tab, ((width + GAP) * place, 0))
    save(strip, "panel-narrow.png")
    page.set_viewport_size({"width": 1280, "height": 780})
    save(shot(page, "#tab-results", ".row:has-text('Orion complex')"), "panel-wide.png")


def main() -> None:
    with MockCytoscape() as mock, sync_playwright() as playwright:
        mock.load(EXAMPLES / "synthetic_alpha.tsv")
        cytoscape = cyplugin.Cytoscape(mock.url)
        cytoscape.run("rsrgm")
        run = cytoscape.run(
            species="alpha",
            others={name: EXAMPLES / f"synthetic_{name}.tsv" for name in ("beta", "gamma")},
            orthologs=EXAMPLES / "synthetic_orthologs.tsv",
            known=EXAMPLES / "synthetic_complexes.gmt",
            annotations=EXAMPLES / "synthetic_functions.gmt",
            layout=True,
            predicted_edges=True,
        )
        drawing = Image.open(BytesIO(view_image(mock, run))).convert("RGB")
        drawn = ImageChops.invert(drawing).getbbox()
        save(ImageOps.expand(drawing.crop(drawn), GAP, "white"), "pushed-style.png")

        server = Server(Settings(cyrest=mock.url, port=0, dock=False), print)
        Thread(target=server.run, daemon=True).start()
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[only_loopback]
        )
        narrow = {"width": 350, "height": 780}
        photograph(browser.new_page(viewport=narrow, device_scale_factor=1.5), server.url)
        server.close()


if __name__ == "__main__":
    main()
