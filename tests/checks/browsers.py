"""Uses every page, and a saved one, in Firefox and WebKit. docs/architecture.md lists its needs.

python -m tests.checks.browsers [FOLDER] also saves screenshots in FOLDER.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from components.pages.catalogue import PAGES
from components.static.page_command import save
from tests.browser.lab import ADDRESS_IS_CURRENT, SETTLED, TWO_FRAMES
from tests.browser.test_everyone import CLIPPED, OVERFLOW
from tests.servers import Server

SIZES = {"laptop": (1366, 768), "narrow": (390, 760)}
WATCH = """() => { window.faults = [];
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => faults.push(event.blockedURI)); }"""
UNPAINTED = """() => Object.values(lab.plots[lab.state.page] ?? {})
    .filter((plot) => plot.node.isConnected && !plot.projection).length"""
FLOOD = """() => { for (let k = 0; k <= 150; k++)
    document.querySelectorAll("nav a")[k % 2 ? 1 : 3].click(); }"""
# Files are noted, and not saved.
NOTE_FILES = """() => { window.files = [];
    HTMLAnchorElement.prototype.click = function () { files.push(this.download); }; }"""


def program(name):
    return shutil.which(name) or sys.exit(f"{name} is not on the path.")


def firefox():
    options = webdriver.FirefoxOptions()
    options.set_preference("webgl.force-enabled", True)
    for background in (
        "network.captive-portal-service.enabled",
        "network.connectivity-service.enabled",
        "messaging-system.rsexperimentloader.enabled",
        "app.normandy.enabled",
        "dom.push.connection.enabled",
        "media.gmp-manager.updateEnabled",
    ):
        options.set_preference(background, False)
    options.binary_location = shutil.which("firefox-esr") or program("firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


class Visit:
    def __init__(self, driver, folder):
        self.driver, self.folder = driver, folder

    def run(self, function):
        return self.driver.execute_script(f"return ({function})()")

    def until(self, function):
        WebDriverWait(self.driver, 60, 0.1).until(lambda _: self.run(function), function)

    def settle(self):
        for _ in range(2):
            self.run(TWO_FRAMES)
            self.until(SETTLED)

    def find(self, selector):
        found = self.driver.find_elements("css selector", selector)
        return next((each for each in found if each.is_displayed()), None)

    def click(self, selector):
        self.run("() => scrollTo(0, 0)")
        self.find(selector).click()
        self.settle()

    def press(self, label):
        named = f"//*[self::button or self::label][contains(., '{label}')]"
        self.driver.find_element("xpath", named).click()
        self.settle()

    def resize(self, width, height):
        """A window has a least width, so the page may come out wider than asked."""
        across, down = self.run("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + across, height + down)

    def inspect(self, name):
        self.settle()
        self.driver.save_screenshot(f"{self.folder}/{self.driver.name}-{name}.png")
        assert self.find(".card") and not self.run(UNPAINTED), name
        assert self.run(OVERFLOW)[0] <= 0, name
        assert not (found := self.run(CLIPPED) + self.run("() => faults")), (name, found)

    def use_pages(self, size):
        for path, page in PAGES.items():
            self.click(f"nav a[href='{path}'], nav a[href^='{path}#']")
            self.inspect(f"{size}-{page.title.lower()}")
            before = self.driver.current_url
            if slider := self.find(".dock input[type=range]"):
                slider.send_keys(Keys.ARROW_RIGHT)
            else:
                menu = Select(self.find(".dock select"))
                next(each for each in menu.options if not each.is_selected()).click()
            self.settle()
            self.until(ADDRESS_IS_CURRENT)
            assert self.driver.current_url != before, path
            assert self.run("() => lab.state.answered === lab.state.values && !lab.state.blocked")
            self.driver.back()
            self.until(f"() => location.href === {before!r}")
            self.settle()

    def use_the_rest(self, table):
        self.click("nav a")
        assert self.find("[data-card=surface] .gl-container canvas"), "the 3D surface is drawn"
        self.click("[aria-label=Rewind]")
        self.click("button.play")
        self.until("() => lab.player.time > 1")
        self.click("[data-card=contour] .plot")
        self.until("() => location.hash.includes('from=')")
        self.press("Share")
        self.until("() => document.querySelector('dialog img')?.naturalWidth")
        self.inspect("share")
        ActionChains(self.driver).send_keys(Keys.ESCAPE).perform()
        self.until("() => !document.querySelector('dialog')")
        self.click("nav a:last-child")
        self.driver.find_element("css selector", "input[type=file]").send_keys(str(table))
        self.until("() => document.querySelector('.cards').textContent.includes('rainfall')")
        self.press("Lessons")
        self.click("button.theme")
        self.inspect("upload")
        self.run(FLOOD)
        self.until("() => location.pathname === '/features'")
        self.inspect("flood")

    def use_saved_page(self, page):
        self.driver.get(page.as_uri())
        self.run(WATCH)
        self.until("() => window.lab?.state.cards.fit")
        self.find(".dock input[type=range]").send_keys(Keys.ARROW_RIGHT)
        self.until("() => lab.state.answered.degree === '2'")
        self.inspect("saved")
        self.run(NOTE_FILES)
        self.press("Export")
        for kind in ("PNG", "SVG", "GIF"):
            self.press(kind)
            self.press("Contour")
            self.until(f"() => files.some((name) => name.endsWith('.{kind.lower()}'))")
        self.inspect("export")


def main(scratch, folder):
    folder.mkdir(parents=True, exist_ok=True)
    table = scratch / "crops.csv"
    table.write_text("rainfall,crop\n1.5,2\n2.5,4\n3.1,7\n4.8,8\n5.2,9\n")
    save("/#steps=6", "degree", scratch / "page.html")
    with Server(DESCENT_LAB_UPLOADS=scratch / "uploads") as server:
        for launch in (firefox, webkit):
            with launch() as driver:
                visit = Visit(driver, folder)
                for size, pixels in SIZES.items():
                    visit.resize(*pixels)
                    driver.get(server.url)
                    visit.run(WATCH)
                    visit.settle()
                    visit.use_pages(size)
                    print(
                        f"{launch.__name__}: the pages work at {visit.run('() => innerWidth')} px."
                    )
                visit.resize(*SIZES["laptop"])
                visit.use_the_rest(table)
                visit.use_saved_page(scratch / "page.html")
                print(launch.__name__, driver.capabilities["browserVersion"], "passes.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), Path(sys.argv[1] if sys.argv[1:] else name))
