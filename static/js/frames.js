// The sites that a device shows. An iframe that left the document would reload, so one with no place is parked.

import { send } from "./layers.js";
import { inTurn } from "./requests.js";

// A site in a frame does the same, and then each can reach the other's document.
document.domain = location.hostname;

const frames = new Map();
const parking = Object.assign(document.createElement("div"), { className: "parking", inert: true });
document.body.append(parking);

const addressOf = ({ hostname, pathname, search }) => `${hostname.split(".")[0]}.local${pathname}${search}`;
const urlOf = (address) => address.replace(/^([^.]+)\.local/, `${location.protocol}//$1.${location.host}`);

function create(token) {
  const frame = Object.assign(document.createElement("iframe"), { title: "Web page" });
  frame.addEventListener("arrival", () => {
    frame.dataset.address = addressOf(frame.contentWindow.location);
    const text = `${frame.dataset.loads} ${frame.dataset.address}`;
    inTurn(() => send("/input", { token, text }));
  });
  frames.set(token, frame);
  return frame;
}

export function parkFramesIn(node) {
  for (const frame of frames.values()) {
    if (!node.contains(frame)) continue;
    Object.assign(frame.style, { width: `${frame.offsetWidth}px`, height: `${frame.offsetHeight}px` });
    parking.moveBefore(frame, null);
  }
}

export function placeFrames(device) {
  for (const place of device.querySelectorAll("[data-frame]")) {
    const { frame: token, address, loads } = place.dataset;
    const frame = frames.get(token) ?? create(token);
    const isBack = frame.parentNode === parking;
    if (isBack) place.moveBefore(frame, null);
    else if (!frame.isConnected) place.append(frame);
    frame.removeAttribute("style");
    if (frame.dataset.loads !== loads || (isBack && frame.dataset.address !== address)) {
      Object.assign(frame.dataset, { address, loads });
      frame.contentWindow.location.replace(urlOf(address));
    }
  }
  if (document.activeElement.closest("[inert]")) leaveFrame();
}

export function leaveFrame() {
  if (!document.activeElement.matches("iframe")) return;
  document.activeElement.blur();
  window.focus();
}
