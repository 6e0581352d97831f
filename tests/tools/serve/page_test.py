"""The explorer's page, in Chromium."""

import shutil
import sys
import unittest
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from command import OPENER, OPENER_WITH_I
from served import Served

SKIPPED = 77
CHROMIUM_OPTIONS = (
    "--headless",
    "--no-sandbox",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--window-size=1200,1100",
)


class PageTest(Served):
    browser: Any

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        webdriver = import_module("selenium.webdriver")
        options = webdriver.ChromeOptions()
        for option in CHROMIUM_OPTIONS:
            options.add_argument(option)
        service = webdriver.chrome.service.Service(shutil.which("chromedriver"))
        cls.browser = webdriver.Chrome(options=options, service=service)
        cls.addClassCleanup(cls.browser.quit)

    def find(self, selector: str) -> Any:
        return self.browser.find_element("css selector", selector)

    def wait_for(self, selector: str, words: str) -> None:
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        waiting = import_module("selenium.webdriver.support.wait").WebDriverWait
        waiting(self.browser, 60, 0.02).until(
            lambda browser: words in browser.execute_script(script, selector),
            f"{selector}: {words}",
        )

    def address(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.browser.current_url).fragment))

    def test_pick_pieces_follow_a_move_and_go_back(self) -> None:
        self.browser.get(f"{self.url}#field={OPENER}")
        self.wait_for("#chance", "of 2,520")
        self.find("#held [data-colour=I]").click()
        self.wait_for("#chance", "711 of 840")
        self.wait_for("#solutions", "63 in all")
        self.wait_for("#moves[aria-busy=false]", "%")
        value = self.find("#moves .card").get_attribute("title")
        self.find("#moves .card").click()
        self.wait_for("#chance", value)
        self.assertEqual(self.address()["bag"], "JLOSTZ")
        self.browser.back()
        self.wait_for("#chance", "711 of 840")
        self.wait_for("#spread[aria-busy=false]", "Hold")
        self.find("#spread [title^='Bag IJL, hold T']").click()
        self.assertEqual(self.address(), {"field": OPENER, "bag": "IJL", "held": "T"})

    def test_draw_a_board(self) -> None:
        self.browser.get(f"{self.url}#field={OPENER}&lines=4")
        self.wait_for("#chance", "of 2,520")
        self.find("#board [aria-label='Column 4, row 1']").click()
        self.wait_for("#problem", "not a multiple of 4")
        drag = import_module("selenium.webdriver").ActionChains(self.browser, duration=0)
        cells = [self.find(f"#board [aria-label='Column 4, row {row}']") for row in (2, 3, 4)]
        drag.click_and_hold(cells[0]).move_to_element(cells[1]).release(cells[2]).perform()
        self.wait_for("#chance", "514 of 840")
        self.assertEqual(self.address()["field"], OPENER_WITH_I)

    def test_paste_a_link_and_see_text_stay_text(self) -> None:
        self.browser.get(f"{self.url}#field=<b>hello")
        self.wait_for("#problem", "<b>hello")
        self.find("#field").clear()
        self.find("#field").send_keys("https://fumen.zui.jp/?v115@9gD8DeF8CeG8BeH8CeC8JeAgH\n")
        self.wait_for("#chance", "61.19%")
        loaded = self.browser.execute_script(
            "return performance.getEntriesByType('resource').map(entry => entry.name)"
        )
        self.assertTrue(loaded and all(name.startswith(self.url) for name in loaded), loaded)


if __name__ == "__main__":
    if not shutil.which("chromedriver"):
        print("chromium-driver and python3-selenium are not installed")
        sys.exit(SKIPPED)
    unittest.main()
