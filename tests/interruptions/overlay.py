"""Finding the overlay's controls with Selenium, whose XPath does not enter a shadow root."""

from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait


def overlay(chrome):
    return chrome.find_element(By.ID, "layers").shadow_root


def overlay_control(chrome, name):
    """Waits for the control to which the browser itself gives this accessible name."""

    def find(_):
        controls = overlay(chrome).find_elements(By.CSS_SELECTOR, "button, input")
        return next((each for each in controls if each.accessible_name == name), None)

    return WebDriverWait(chrome, 20, 0.1, [StaleElementReferenceException]).until(find)
