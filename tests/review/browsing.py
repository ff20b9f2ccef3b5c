"""For tests that use the panel in a real browser."""

import re
import subprocess
import sys
from contextlib import contextmanager

from selenium.webdriver.common.by import By

from tests.driving import MANAGE, eventually

PASSWORD = "a password for tests"


def printed_link(process):
    return next(match[0] for line in process.stdout if (match := re.search(r"http://\S+/login/\S+", line)))


@contextmanager
def running(environment, *arguments, **variables):
    """A command that serves, and the login link that it prints. Unless `variables` say so, it opens no browser."""
    environment = {name: value for name, value in environment.items() if not re.search("DISPLAY|^BROWSER$", name)}
    with subprocess.Popen(
        [sys.executable, MANAGE, *arguments], env=environment | variables, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield printed_link(process)
        finally:
            process.terminate()  # not SIGINT, which a job in the background ignores
    assert process.returncode == 0


def find(chrome, selector):
    return chrome.find_element(By.CSS_SELECTOR, selector)


def button(chrome, label):
    return chrome.find_element(By.XPATH, f"//button[.='{label}'] | //input[@value='{label}'] | //a[.='{label}']")


def texts(chrome, selector):
    """Does not wait for any to appear."""
    found = chrome.execute_script("return [...document.querySelectorAll(arguments[0])].map(e => e.innerText)", selector)
    return [" ".join(text.split()) for text in found]


def caption(chrome):
    """Read in one go, since a live page replaces its frames."""
    return chrome.execute_script("return document.querySelector('.frame:not([hidden]) .caption b')?.textContent")


@contextmanager
def next_page(chrome):
    """Waits until what is done inside has loaded another page."""
    chrome.execute_script("window.isLeft = true")
    yield
    eventually(lambda: chrome.execute_script("return !window.isLeft && document.readyState == 'complete'"))


def follow(chrome, label):
    with next_page(chrome):
        button(chrome, label).click()


def fill_in_login(chrome, name, password=PASSWORD):
    find(chrome, "[name=username]").clear()
    find(chrome, "[name=username]").send_keys(name)
    find(chrome, "[name=password]").send_keys(password)
    follow(chrome, "Log in")
