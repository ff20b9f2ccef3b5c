// What a desktop adds to a device: windows that follow the pointer, and keys that reach the page in front.

import { onDisplay } from "../js/fit.js";
import { changes, layers } from "../js/layers.js";

const device = document.getElementById("device");

function focusPage() {
  const frame = device.querySelector("[data-front] iframe");
  const isTaken = document.activeElement.matches("[data-front] input, iframe") || layers.querySelector(":modal");
  if (frame && !isTaken && document.hasFocus()) frame.contentWindow.focus();
}

device.addEventListener("dragging", ({ target, detail }) => {
  const [from, to] = [onDisplay(detail.from), onDisplay(detail.to)];
  if (target.closest(".handle")) target.closest(".window").style.translate = `${to.x - from.x}px ${to.y - from.y}px`;
});

// The first click in an address bar selects it all.
device.addEventListener("mousedown", (event) => {
  const field = event.target;
  if (!field.matches("[inputmode=url]:not(:focus)")) return;
  event.preventDefault();
  field.focus();
  field.select();
});

// A window that comes to the front again has its caret where it was.
const lastFields = new WeakMap();
let frontWindow = device.querySelector("[data-front]");
device.addEventListener("focusin", ({ target }) => lastFields.set(target.closest(".window") ?? device, target));
changes.addEventListener("change", () => {
  const before = frontWindow;
  frontWindow = device.querySelector("[data-front]");
  if (frontWindow && frontWindow !== before && !frontWindow.contains(document.activeElement)) lastFields.get(frontWindow)?.focus();
  focusPage();
});
addEventListener("pointerup", ({ target }) => target.closest?.("[data-front] .handle") && focusPage());
