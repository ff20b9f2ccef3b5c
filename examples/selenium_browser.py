"""Selenium solves a task in a browser of its own: it refuses the cookies, and writes down a figure from the article.

python examples/selenium_browser.py
"""

import re

from selenium import webdriver
from selenium.webdriver.common.by import By

from pesterbox import Client, programs

options = webdriver.ChromeOptions()
options.binary_location = str(programs.CHROME.require())
quiet = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
for flag in ["--headless", "--window-size=1280,900", *quiet, *programs.chrome_sandbox_flags()]:
    options.add_argument(flag)
service = webdriver.ChromeService(str(programs.CHROMEDRIVER.require()))

with Client.local() as box, webdriver.Chrome(options, service) as chrome:
    episode = box.start("popups-01", screen="own", agent="selenium")
    print(episode.instruction)
    chrome.implicitly_wait(30)
    chrome.get(episode.url)
    chrome.find_element(By.XPATH, "//button[normalize-space()='Reject all']").click()
    sentence = chrome.find_element(By.XPATH, "//p[contains(., 'now stands at')]").text
    episode.write_file("answer.txt", re.findall(r"now stands at (\d+%)", sentence)[0])
    print("Score:", episode.grade().score)
