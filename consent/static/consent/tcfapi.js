// The framework's CMP API: window.__tcfapi, and the messages by which a frame reaches it.

import { layers } from "../js/layers.js";
import { idle, track } from "../js/requests.js";

const listeners = new Map();
const hasDialog = () => Boolean(layers.querySelector(".tcf-wall, .tcf-settings"));

let state = JSON.parse(document.getElementById("tcf-state").textContent);
let isShowing = hasDialog();
let eventStatus = isShowing ? "cmpuishown" : state.isSaved ? "tcloaded" : undefined;
let lastListenerId = 0;

const tcData = (listenerId) => ({ ...structuredClone(state.tcData), eventStatus, listenerId });

const commands = {
  ping(callback) {
    const { gdprApplies, cmpStatus, cmpVersion, cmpId, tcfPolicyVersion } = state.tcData;
    const about = { gdprApplies, cmpStatus, cmpVersion, cmpId, tcfPolicyVersion, gvlVersion: state.gvlVersion };
    callback({ ...about, cmpLoaded: true, apiVersion: "2.3", displayStatus: isShowing ? "visible" : "hidden" }, true);
  },
  addEventListener(callback) {
    listeners.set(++lastListenerId, callback);
    callback(tcData(lastListenerId), true);
  },
  removeEventListener: (callback, listenerId) => callback(listeners.delete(listenerId)),
  getTCData: (callback) => callback(tcData(), true),
};

window.__tcfapi = (command, version, callback, parameter) => {
  if (typeof callback !== "function") return;
  if (Object.hasOwn(commands, command) && [2, 0].includes(version ?? 0)) commands[command](callback, parameter);
  else callback(null, false);
};

function announce(status) {
  eventStatus = status;
  for (const [listenerId, callback] of listeners) {
    queueMicrotask(() => callback(tcData(listenerId), true)); // so one that throws stops no other
  }
}

async function readDecision() {
  // The socket can close the dialog before the reply has set the cookie, and a request sent
  // in between would show the server the old one.
  await idle();
  const cookie = document.cookie.match(/(?:^|; )euconsent-v2=([^;]*)/)?.[1];
  if (cookie && !(state.isSaved && cookie === state.tcData.tcString)) {
    state = await track(async () => (await fetch("/_/consent/tcf")).json());
  }
  if (!isShowing) announce("useractioncomplete");
}

new MutationObserver(() => {
  if (isShowing === hasDialog()) return;
  isShowing = !isShowing;
  if (isShowing) announce("cmpuishown");
  else readDecision();
}).observe(layers, { childList: true });

function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null; // a message for someone else
  }
}

addEventListener("message", ({ data, source }) => {
  const isText = typeof data === "string";
  const call = (isText ? parse(data) : data)?.__tcfapiCall;
  if (!call) return;
  window.__tcfapi(call.command, call.version, (returnValue, success = returnValue) => {
    const reply = { __tcfapiReturn: { returnValue, success, callId: call.callId } };
    source?.postMessage(isText ? JSON.stringify(reply) : reply, "*");
  }, call.parameter);
});

document.body.append(Object.assign(document.createElement("iframe"), { name: "__tcfapiLocator", hidden: true }));
