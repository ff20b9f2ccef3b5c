// Selecting text by a long press, in fields, in `data-selectable` elements and in sites: handles, toolbar and dragging.

import { clipboard, copy, drop, paste } from "./clipboard.js";
import { Passage, elementAt, frameOf, inWindow, isField } from "./passage.js";
import { onDisplay } from "../js/fit.js";
import { changes } from "../js/layers.js";

const REACH = 14;
const STATUS_BAR = 32;
const HANDLE = 26;
const MARGIN = 8;
const STYLES = `::highlight(selected), ::selection { background: #4c8df670; } body :not(input, textarea) { user-select: none; }`;

document.body.insertAdjacentHTML("beforeend", `
  <div class="text-selection" hidden>
    <button class="handle start" aria-label="Selection start"></button><button class="handle end" aria-label="Selection end"></button>
    <div role="toolbar" aria-label="Text"><button>Cut</button><button>Copy</button><button>Paste</button><button>Select all</button></div>
    <p hidden></p>
  </div>`);
const overlay = document.body.lastElementChild;
const [startHandle, endHandle, toolbar, shadow] = overlay.children;

let selected = null; // {passage, start, end}
let held = null; // What a finger that is still down, after a long press, is doing.

const isNear = ({ x, y }, box, reach) => x >= box.left - reach && x <= box.right + reach && y >= box.top - reach && y <= box.bottom + reach;
const fieldOf = (element) => [element, element?.closest("label")?.control].find((each) => each && isField(each));
const middleOf = (box) => box.top + box.height / 2;
const excerpt = () => selected?.passage.excerpt(selected.start, selected.end) ?? "";
const place = (element, { x, y }) => Object.assign(element.style, { left: `${x}px`, top: `${y}px` });

function select(passage, start, end) {
  clear();
  selected = { passage, start, end };
  const view = passage.root.ownerDocument.defaultView;
  if (passage.isField) passage.root.setSelectionRange(start, end);
  else view.CSS.highlights.set("selected", new view.Highlight(passage.range(start, end)));
  drawControls();
}

function clear() {
  selected?.passage.root.ownerDocument.defaultView?.CSS.highlights.delete("selected");
  [selected, overlay.hidden] = [null, true];
}

/** As on Android, an end moves by whole words as the selection grows, and by characters as it shrinks. */
function moveEnd(side, point, { passage, start, end }) {
  const offset = passage.nearest(point)?.offset;
  if (offset === undefined) return;
  if (side === "end") select(passage, start, offset > end ? passage.edgeOfWord(offset, 1) : Math.max(offset, start + 1));
  else select(passage, offset < start ? passage.edgeOfWord(offset, -1) : Math.min(offset, end - 1), end);
}

function drawControls() {
  if (selected && !selected.passage.isCurrent) clear();
  if (!selected) return;
  const { passage, start, end } = selected;
  const holder = frameOf(passage.root) ?? passage.root;
  const windows = [holder, holder.closest(".scroll, .screen")].map((each) => each.getBoundingClientRect());
  const boxes = passage.boxes(start, end);
  const inView = boxes.filter((box) => windows.every((each) => middleOf(box) >= each.top && middleOf(box) <= each.bottom));
  overlay.hidden = !inView.length;
  if (overlay.hidden) return;
  for (const [handle, box, edge] of [[startHandle, boxes[0], "left"], [endHandle, boxes.at(-1), "right"]]) {
    handle.hidden = start === end || !inView.includes(box);
    place(handle, onDisplay({ x: box[edge], y: box.bottom }));
  }
  const offered = { Cut: passage.isField && excerpt(), Copy: excerpt(), Paste: passage.isField && clipboard.text, "Select all": end - start < passage.text.length };
  for (const button of toolbar.children) button.hidden = !offered[button.textContent];
  const [first, last] = [inView[0], inView.at(-1)];
  const above = onDisplay({ x: (first.left + first.right) / 2, y: first.top });
  const y = above.y - toolbar.offsetHeight - MARGIN;
  place(toolbar, {
    x: Math.max(MARGIN, Math.min(above.x - toolbar.offsetWidth / 2, document.body.offsetWidth - toolbar.offsetWidth - MARGIN)),
    y: y >= STATUS_BAR ? y : onDisplay({ x: 0, y: last.bottom }).y + HANDLE + MARGIN,
  });
}

function focus(field) {
  field.focus();
  field.scrollIntoView({ block: "nearest" }); // the keyboard may have covered it
}

function selectWordAt(element, point) {
  const root = fieldOf(element) ?? element.closest(frameOf(element) ? "body, .layer" : "[data-selectable]");
  const passage = root && new Passage(root);
  const found = passage?.nearest(point);
  const isOnText = found && isNear(point, found.box, REACH) && passage.text[found.index]?.trim();
  if (!found || !(isOnText || passage.isField)) return clear();
  if (passage.isField) focus(root);
  if (isOnText) select(passage, passage.edgeOfWord(found.index, -1), passage.edgeOfWord(found.index + 1, 1));
  else select(passage, found.offset, found.offset);
}

function hold(event) {
  const point = inWindow(event.target, event.detail.at);
  const isOnSelection = excerpt() && selected.passage.boxes(selected.start, selected.end).some((box) => isNear(point, box, 3));
  if (!isOnSelection) selectWordAt(event.composedPath()[0], point);
  if (!selected) return;
  held = { ...selected, carried: isOnSelection ? excerpt() : "" };
  event.preventDefault();
}

function dragHeld({ target, detail }) {
  if (!held) return;
  const point = inWindow(target, detail.to);
  if (held.carried) {
    Object.assign(shadow, { hidden: false, textContent: held.carried });
    place(shadow, onDisplay(point));
  } else if (held.end > held.start) moveEnd(held.passage.nearest(point)?.offset < held.start ? "start" : "end", point, held);
}

function release({ target, detail }) {
  if (!held?.carried) return;
  shadow.hidden = true;
  const point = inWindow(target, detail.to);
  const field = fieldOf(elementAt(point));
  if (!field || field === held.passage.root) return;
  const { offset } = new Passage(field).nearest(point) ?? { offset: field.value.length };
  clear();
  focus(field);
  field.setSelectionRange(offset, offset);
  drop(held.passage.root, held.carried, field);
}

function command(name) {
  const focused = document.activeElement.contentDocument?.activeElement ?? document.activeElement;
  const active = focused.shadowRoot?.activeElement ?? focused;
  // The keys work in email and number fields too, though those don't say where their selection is.
  const field = active.matches(":read-write") ? active : null;
  const passage = selected?.passage;
  if (name === "Select all") return select(passage, 0, passage.text.length);
  const text = passage ? excerpt() : field?.type === "password" ? "" : String(active.ownerDocument.getSelection());
  const source = passage?.root ?? active;
  clear();
  if (name === "Paste" && field) paste(field);
  else if (name === "Copy" && text) copy(source, text);
  else if (name === "Cut" && text && source === field) copy(field, text, () => field.ownerDocument.execCommand("delete"));
}

function pressKey(event) {
  const name = (event.ctrlKey || event.metaKey) && { c: "Copy", x: "Cut", v: "Paste", a: "Select all" }[event.key.toLowerCase()];
  if (name && (name !== "Select all" || selected)) {
    event.preventDefault();
    command(name);
  } else if (!["Control", "Meta", "Shift", "Alt"].includes(event.key)) clear();
}

function watch(view) {
  const styles = new view.CSSStyleSheet();
  styles.replaceSync(STYLES);
  view.document.adoptedStyleSheets.push(styles);
  const listen = (name, listener) => view.addEventListener(name, listener, { capture: true, passive: false });
  listen("pointerdown", () => { [held, shadow.hidden] = [null, true]; });
  listen("longpress", (event) => overlay.contains(event.target) || hold(event));
  listen("doubletap", (event) => isField(event.composedPath()[0]) && hold(event));
  listen("dragging", dragHeld);
  listen("swipe", release);
  // Or Chromium would take the end of the hold for a tap, and move the caret.
  listen("touchend", (event) => held && event.cancelable && event.preventDefault());
  listen("click", ({ target }) => held || overlay.contains(target) || clear()); // a mouse clicks as it ends a hold
  listen("keydown", pressKey);
  listen("input", clear);
  listen("scroll", drawControls);
}

for (const [side, handle] of [["start", startHandle], ["end", endHandle]]) {
  handle.addEventListener("pointerdown", (press) => {
    const before = selected;
    const box = before.passage.boxes(before.start, before.end).at(side === "start" ? 0 : -1);
    const [dx, dy] = [(side === "start" ? box.left : box.right) - press.clientX, middleOf(box) - press.clientY];
    handle.onpointermove = (move) => move.buttons && moveEnd(side, { x: move.clientX + dx, y: move.clientY + dy }, before);
    handle.setPointerCapture(press.pointerId);
  });
  handle.addEventListener("pointerup", () => { handle.onpointermove = null; });
}

overlay.addEventListener("mousedown", (event) => event.preventDefault()); // the field keeps the focus
toolbar.addEventListener("click", ({ target }) => target.matches("button") && command(target.textContent));
addEventListener("arrival", ({ target }) => watch(target.contentWindow));
changes.addEventListener("change", () => queueMicrotask(drawControls));
watch(window);
