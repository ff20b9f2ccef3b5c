// A simulated device. The server draws it; this sends back which of the offered controls was used.

import "./gestures.js";
import { fit, onDisplay } from "./fit.js";
import { leaveFrame, placeFrames } from "./frames.js";
import { isChord, pressKey, shortcutOf } from "./keyboard.js";
import { changes, draw, layers, send } from "./layers.js";
import { morph } from "./morph.js";
import { inTurn, post } from "./requests.js";

const SEQUELS = ["doubletap", "drag"];

const device = document.getElementById("device");
const scrollPositions = new Map();
const unsentEdits = new Set();
let editsUnderWay = 0;
let frontKey;
let dragging = null;
let interruptedField = null;

const focusedField = () => document.activeElement.closest("[data-field]");
const scrollers = (screen) => [...screen.querySelectorAll(".scroll")];

function use(element, gesture, geometry = {}) {
  const attribute = `data-${gesture}`;
  const offered = () => element?.closest(`[${attribute}]`)?.getAttribute(attribute);
  // Typing, or an earlier part of the same gesture, may change what is offered, so then the answer to it is awaited.
  const [isSequel, offeredNow] = [editsUnderWay > 0 || SEQUELS.includes(gesture), offered()];
  return inTurn(async () => {
    const token = isSequel ? offered() : offeredNow;
    if (token) await send("/input", { token, ...geometry });
  });
}

function path(from, to) {
  const [start, end] = [onDisplay(from), onDisplay(to)];
  return { x: start.x, y: start.y, to_x: end.x, to_y: end.y };
}

function follow(element, { from, to }) {
  const { x, y, to_x, to_y } = path(from, to);
  const axes = element.dataset.follows;
  element.style.translate = `${axes.includes("x") ? to_x - x : 0}px ${axes.includes("y") ? to_y - y : 0}px`;
}

async function swipe(element, { direction, from, to, isFling, wasHeld }) {
  if (element.closest(`[data-drag], [data-swipe-${direction}]`)?.dataset.drag) {
    await use(element, "drag", { ...path(from, to), is_fling: isFling, was_held: wasHeld });
  } else await use(element, `swipe-${direction}`);
  element.closest("[data-follows]")?.style.removeProperty("translate");
}

function tap(element) {
  if (element.closest(".keyboard button")) pressKey(element.closest("button"), () => use(focusedField(), "enter"));
  else if (element.closest("[aria-keyshortcuts~=GoBack]") && focusedField()) focusedField().blur();
  else use(element, "tap");
}

function show(html) {
  const before = new Set(device.querySelectorAll("[data-key]"));
  for (const screen of before) {
    scrollPositions.set(screen.dataset.key, scrollers(screen).map((each) => [each.scrollLeft, each.scrollTop]));
  }
  if (html) morph(device, html);
  fit(); // the display may have turned
  if (dragging) follow(...dragging); // the clock may redraw it under the finger
  placeFrames(device);
  for (const field of editsUnderWay ? [] : device.querySelectorAll("[data-field]")) {
    if (field.value !== field.dataset.value) field.value = field.dataset.value;
  }
  const screens = [...device.querySelectorAll("[data-key]")];
  for (const screen of screens.filter((each) => !before.has(each))) {
    scrollers(screen).forEach((each, index) => each.scrollTo(...scrollPositions.get(screen.dataset.key)?.[index] ?? [0, 0]));
  }
  const front = device.querySelector("[data-front]") ?? screens.at(-1);
  if (front.dataset.key !== frontKey) {
    frontKey = front.dataset.key;
    if (front.contains(focusedField())) return;
    focusedField()?.blur();
    if (!front.contains(document.activeElement)) leaveFrame();
    front.querySelector("[autofocus]")?.focus();
  }
}

device.addEventListener("input", ({ target: field }) => {
  if (unsentEdits.has(field)) return;
  unsentEdits.add(field);
  editsUnderWay += 1;
  inTurn(async () => {
    unsentEdits.delete(field);
    const state = await post("/input", { token: field.dataset.field, text: field.value }).finally(() => editsUnderWay -= 1);
    if (state) draw(state);
  });
});

// As on a phone, a field keeps the focus until Back or another screen takes it.
device.addEventListener("mousedown", (event) => event.target.matches("[data-field]") || event.preventDefault());
device.addEventListener("framepress", ({ target }) => use(target, "tap"));
if ("mouse" in document.body.dataset) device.addEventListener("pointerdown", leaveFrame);
device.addEventListener("click", ({ target }) => tap(target));
device.addEventListener("longpress", ({ target }) => use(target, "longpress"));
device.addEventListener("doubletap", (event) => {
  if (!event.target.closest("[data-doubletap]")) return;
  event.preventDefault();
  use(event.target, "doubletap");
});
device.addEventListener("swipe", ({ target, detail }) => swipe(target, detail));
device.addEventListener("pinch", ({ target, detail: { centre, scale } }) => use(target, "pinch", { ...path(centre, centre), scale }));
device.addEventListener("dragging", ({ target, detail }) => {
  const follower = target.closest("[data-follows]");
  dragging = follower && [follower, detail];
  if (dragging) follow(...dragging);
});
for (const lift of ["pointerup", "pointercancel"]) addEventListener(lift, () => { dragging = null; }, { capture: true });

addEventListener("keydown", (event) => {
  if (event.composedPath()[0].matches?.(".layer input")) return;
  const button = device.querySelector(`[aria-keyshortcuts~="${CSS.escape(shortcutOf(event))}" i]`);
  if (button && isChord(event)) event.preventDefault();
  if (button) tap(button);
  else if (event.key === "Enter") use(focusedField(), "enter");
});

layers.addEventListener("swipe", ({ target, detail }) => {
  const button = target.closest("dialog").querySelector(`[data-on-swipe~=${detail.direction}]`);
  button?.form.requestSubmit(button);
});

addEventListener("episodeended", () => document.getElementById("ended")?.showModal());

// An interruption that takes the focus from a field gives it back as it goes.
device.addEventListener("focusout", ({ target, relatedTarget }) => {
  if (relatedTarget?.closest("#layers")) interruptedField = target;
});

changes.addEventListener("change", ({ detail }) => {
  const field = focusedField();
  show(detail.view);
  if (layers.children.length) {
    if (field?.closest("[inert]")) interruptedField = field;
  } else {
    if (interruptedField?.closest(`[data-key="${frontKey}"]`)) interruptedField.focus({ preventScroll: true });
    interruptedField = null;
  }
});
show();
