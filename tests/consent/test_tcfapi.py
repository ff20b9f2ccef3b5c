from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from consent.tcf.codec import decode

CALL = "let reply; __tcfapi(arguments[0], arguments[1], (...all) => { reply = all; }, arguments[2]); return reply;"
LISTEN = "window.heard = []; __tcfapi('addEventListener', 2, (data) => heard.push(data));"
CALL_FROM_A_FRAME = """
    const [message, done] = arguments;
    addEventListener("message", (event) => done(event.data));
    parent.frames.__tcfapiLocator.parent.postMessage(message, "*");
"""


def test_scripts_and_frames_follow_a_decision_through_the_api(box, chrome):
    def call(command, version=2, parameter=None):
        return chrome.execute_script(CALL, command, version, parameter)

    def press(label):
        chrome.find_element(By.XPATH, f"//button[.='{label}'] | //input[@aria-label='{label}']").click()

    def heard(count):
        WebDriverWait(chrome, 20).until(lambda _: chrome.execute_script("return heard.length") == count)
        return chrome.execute_script("return heard.at(-1)")

    episode = box.start("popups-05", screen="own")
    chrome.get(episode.url)
    ping = call("ping")[0]
    assert (ping["cmpLoaded"], ping["displayStatus"], ping["cmpId"]) == (True, "visible", 4095)
    assert call("ping", version=1) == call("constructor") == [None, False]

    chrome.execute_script(LISTEN)
    asked = heard(1)
    assert asked["eventStatus"] == "cmpuishown"
    assert not any(asked["purpose"]["consents"].values())
    assert list(asked["vendor"]["legitimateInterests"].values()) == [True] * 40

    for label in ("Manage preferences", "Functional", "Save choices"):
        press(label)
    saved = heard(2)
    assert (saved["eventStatus"], saved["purpose"]["consents"]["1"]) == ("useractioncomplete", True)
    assert saved["tcString"] == chrome.get_cookie("euconsent-v2")["value"]
    assert 1 in decode(saved["tcString"]).purpose_consents

    press("Cookie settings")
    assert heard(3)["eventStatus"] == "cmpuishown"
    assert [call("removeEventListener", parameter=saved["listenerId"]) for _ in range(2)] == [[True], [False]]
    press("Accept all")
    WebDriverWait(chrome, 20).until(lambda _: call("getTCData")[0]["eventStatus"] == "useractioncomplete")
    assert chrome.execute_script("return heard.length") == 3

    chrome.refresh()
    chrome.switch_to.frame(chrome.execute_script("return document.body.appendChild(document.createElement('iframe'))"))
    request = {"__tcfapiCall": {"command": "addEventListener", "version": 2, "callId": 7}}
    reply = chrome.execute_async_script(CALL_FROM_A_FRAME, request)["__tcfapiReturn"]
    assert (reply["callId"], reply["success"], reply["returnValue"]["eventStatus"]) == (7, True, "tcloaded")
    assert list(reply["returnValue"]["vendor"]["consents"].values()) == [True] * 40
    as_text = chrome.execute_async_script(CALL_FROM_A_FRAME, '{"__tcfapiCall": {"command": "ping", "callId": 8}}')
    assert '"displayStatus":"hidden"' in as_text
    assert episode.grade().violations == []
