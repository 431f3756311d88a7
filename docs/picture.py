"""Takes page.png from the real page. It needs Chromium. Run it as: python docs/picture.py"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

PICTURE = Path(__file__).with_name("page.png")
SERVE = [sys.executable, "-m", "tactful", "serve", "--port", "0"]


def take(address: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1120, "height": 1200})
        page.goto(address)
        expect(page.get_by_role("radio").first).to_be_attached(timeout=60_000)
        page.get_by_role("button", name="Try an example").click()
        expect(page.get_by_role("button", name="Copy")).to_be_enabled(timeout=120_000)
        page.get_by_role("textbox", name="Your message").blur()
        page.locator("#audience-card").evaluate("card => card.remove()")
        view = page.locator("#write-view").bounding_box()
        clip = {"x": 0, "y": 0, "width": 1120, "height": view["y"] + view["height"] + 20}
        page.screenshot(path=PICTURE, clip=clip, full_page=True, animations="disabled")
        browser.close()


if __name__ == "__main__":
    with subprocess.Popen(SERVE, stdout=subprocess.PIPE, text=True) as server:
        try:
            take(re.search(r"http://\S+", server.stdout.readline())[0])
        finally:
            server.terminate()
