"""Makes the manual's pictures: `python docs/screenshots.py`, with the test extras installed."""

import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from harness import Server, Tab, chromium

IMAGES = Path(__file__).parent / "images"
TRAINING = "level=2&prime=13&trainer_level=4&fee=300"


def keep(tab: Tab, name: str) -> None:
    tab.page.mouse.move(0, 0)
    tab.picture(IMAGES / f"{name}.png", whole=False)


def shoot(server: Server, desk: Tab, phone: Tab) -> None:
    keep(desk.go(server.address("training", TRAINING)), "training")
    desk.press(re.compile("^Embed"))
    desk.button(re.compile("^Embed")).evaluate("e => scrollBy(0, e.getBoundingClientRect().y - 40)")
    keep(desk, "embed")
    keep(phone.go(server.address("planner")), "planner-phone")

    desk.go(server.address("party")).press("Open a sample campaign").choose("Facing", "Ghoul")
    for name in ("Agon", "Agon", "Bruli"):
        desk.press("+3 Rictus", f'[data-name="{name}"]')
    desk.fill("Hit points for Agon", 2).press("Hurt").press("Close")
    keep(desk, "party")

    desk.go(server.address("piety")).choose("Character", "Denny, cleric").press("My own dice")
    for face in (4, 15, 18):
        desk.press(re.compile("^Sin")).dice(face)
    keep(desk.press("Close"), "piety")

    desk.go(server.address("downtime")).choose("Trainer", "The old sergeant, level 4")
    desk.fill("Weeks", 4).press("Add to their plans").press("Roll the week").press("Close")
    desk.page.evaluate("scrollTo(0, 0)")
    keep(desk, "downtime")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Server(Path(folder)) as running, sync_playwright() as p:
        browser = chromium(p)
        shoot(running, Tab(browser), Tab(browser, 360))
