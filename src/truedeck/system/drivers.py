"""Which browser there is on this machine, and how to start it behind a proxy on a given port."""

import os
import platform
import shutil
import sys

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.remote.webdriver import WebDriver

from truedeck.system import toolchain
from truedeck.system.errors import UsageError
from truedeck.system.serving import LOOPBACK

CHROMIUM_FLAGS = ("--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update")
NONE_INSTALLED = (
    "This command needs a browser, and truedeck cannot install one for this processor. Install Chromium and "
    "chromedriver (on Debian, `apt install chromium chromium-driver`), or Firefox and geckodriver."
)


def start_browser(proxy_port: int) -> WebDriver:
    """Our own Firefox, except where conda-forge has none."""
    if sys.platform != "linux" or platform.machine() == "x86_64":
        tools = toolchain.firefox()
        app = "FirefoxApp/Contents/MacOS/firefox" if sys.platform == "darwin" else "FirefoxApp/firefox"
        service = webdriver.FirefoxService(str(tools.program("geckodriver")), env=tools.environment())
        return _start_firefox(
            proxy_port, str(tools.program(app)), service, f"Delete {tools.prefix} to install it again."
        )
    if has_chromium():
        return start_chromium(proxy_port)
    if geckodriver := shutil.which("geckodriver"):  # which finds Firefox itself, also as a snap
        return _start_firefox(proxy_port, "", webdriver.FirefoxService(geckodriver), NONE_INSTALLED)
    raise UsageError(NONE_INSTALLED)


def _start_firefox(proxy_port: int, program: str, service: webdriver.FirefoxService, remedy: str) -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    options.add_argument("--headless")
    options.set_preference("network.proxy.type", 1)
    options.set_preference("network.proxy.failover_direct", False)
    for scheme in ("http", "ssl"):
        options.set_preference(f"network.proxy.{scheme}", LOOPBACK)
        options.set_preference(f"network.proxy.{scheme}_port", proxy_port)
    try:
        return webdriver.Firefox(options, service)
    except WebDriverException as error:
        raise UsageError(f"Firefox did not start: {error.msg}\n{remedy}") from None


def has_chromium() -> bool:
    return bool(_chromium() and shutil.which("chromedriver"))


def _chromium() -> str:
    return shutil.which("chromium") or shutil.which("chromium-browser") or ""


def start_chromium(proxy_port: int) -> WebDriver:
    options = webdriver.ChromeOptions()
    options.binary_location, options.enable_bidi = _chromium(), True
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []  # it does not start otherwise
    for flag in (*CHROMIUM_FLAGS, f"--proxy-server={LOOPBACK}:{proxy_port}", *as_root):
        options.add_argument(flag)
    try:
        return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
    except WebDriverException as error:
        raise UsageError(f"Chromium did not start: {error.msg}\nCheck that chromedriver is of its version.") from None
