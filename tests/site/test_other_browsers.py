"""A smoke test in Firefox, and in WebKitGTK, which is Safari's engine."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.tools import PATIENCE_S, missing, need


@contextmanager
def firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("intl.accept_languages", "en")
    service = webdriver.FirefoxService(need("geckodriver"), env=environment)
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(environment):
    options = webdriver.WebKitGTKOptions()
    found = sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")) or missing(
        "WebKitGTK is not installed"
    )
    options.binary_location = str(found[-1])
    options.add_argument("--automation")
    with subprocess.Popen([need("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment |= {"DISPLAY": f":{screen.stdout.readline().strip()}", "LANG": "en_US.UTF-8"}
            service = webdriver.WebKitGTKService(need("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.mark.parametrize("start", [firefox, webkit])
def test_both_outputs_roll_keep_the_roll_and_open_every_tab(start, host, single_file, tmp_path):
    def found(selector, take=lambda element: element):
        # The page may redraw an element between the driver's finding it and using it.
        return WebDriverWait(driver, 3 * PATIENCE_S, 0.2, [StaleElementReferenceException]).until(
            lambda _: [take(element) for element in driver.find_elements(By.CSS_SELECTOR, selector)]
        )

    def texts(selector):
        return found(selector, lambda element: element.text)

    def wait_until_announced():
        text = "return document.getElementById('announcer').textContent.trim()"
        return WebDriverWait(driver, PATIENCE_S, 0.2).until(lambda _: driver.execute_script(text))[-1]

    with start(os.environ | {"HOME": str(tmp_path)}) as driver:
        for address in (host.url, single_file):
            driver.get(f"{address}#roll")
            found("#loading-screen[hidden] ~ #view .toy .push:enabled")[0].click()
            face = wait_until_announced()
            found("#edition .backup:enabled")
            assert not driver.find_elements(By.CSS_SELECTOR, "#edition-warnings .backup, #notices .notice")
            driver.refresh()
            found(f'.toy .lamp.lit[data-face="{face}"]')
            found("#edition .backup:enabled")
            for tab in found("#header nav a", lambda link: link.get_property("hash")):
                if driver.find_elements(By.CSS_SELECTOR, f'#more a[href="{tab}"]'):
                    found("#more summary", lambda summary: summary.click())
                found(f'#header nav a[href="{tab}"]', lambda link: link.click())
                found(f"#view-{tab[1:]} :is(button, a)")
                assert texts("#toast") == [""]
            driver.execute_script("location.hash = 'table'")
            assert len(texts(".history li")) == 1
            found("#view-table .push:enabled")[0].click()
            found("[data-kind=verdict]")
