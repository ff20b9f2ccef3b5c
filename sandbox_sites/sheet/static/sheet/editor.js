// Selection, keys and the clipboard. One input lies over the active cell and keeps the focus, so any way of typing works.

import { cellAt, cellNamed, changes, grid, last, placeOf, redo, report, textAt, undo, write } from "./cells.js";

const PAGE_ROWS = 20;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const [editor, nameBox, formulaBar] = ["cell-editor", "name-box", "formula-bar"].map((id) => document.getElementById(id));
let active = { row: 0, column: 0 };
let corner = active; // of the selection, opposite the active cell
let mode = "ready"; // or "entering", which arrows end, or "editing", in which they move the caret

const within = (value, most) => Math.max(0, Math.min(value, most));
const moved = ({ row, column }, [down, across]) => ({ row: row + down, column: column + across });
const span = (a, b) => Array.from({ length: Math.abs(a - b) + 1 }, (_, index) => Math.min(a, b) + index);
const selection = () => span(active.row, corner.row).map((row) => span(active.column, corner.column).map((column) => ({ row, column })));

function draw() {
  const cell = cellAt(active);
  const selected = selection().flat().map(cellAt);
  for (const each of grid.querySelectorAll("[aria-selected]")) each.ariaSelected = null;
  for (const each of selected.length > 1 ? selected : []) each.ariaSelected = "true";
  const box = { left: cell.offsetLeft - 1, top: cell.offsetTop - 1, width: cell.offsetWidth + 1, height: cell.offsetHeight + 1 };
  for (const [side, pixels] of Object.entries(box)) editor.style[side] = `${pixels}px`;
  editor.classList.toggle("editing", mode !== "ready");
  nameBox.value = [...new Set([selected[0], selected.at(-1)])].map((each) => each.ariaLabel).join(":");
  formulaBar.value = mode === "ready" ? cell.textContent : editor.value;
}

function enter(newMode, text) {
  mode = newMode;
  editor.value = text;
  draw();
}

function commit() {
  if (mode !== "ready") write([[active, editor.value]]);
  enter("ready", "");
}

function select(place, { extend = false } = {}) {
  commit();
  corner = { row: within(place.row, last.row), column: within(place.column, last.column) };
  if (!extend) active = corner;
  draw();
  cellAt(corner).scrollIntoView({ block: "nearest", inline: "nearest" });
  editor.focus({ preventScroll: true });
}

function edgeOfData(from, step) {
  const isInRun = Boolean(textAt(from) && textAt(moved(from, step)));
  let place = moved(from, step);
  while (cellAt(moved(place, step)) && (isInRun ? textAt(moved(place, step)) : !textAt(place))) place = moved(place, step);
  return place;
}

const COMMANDS = {
  undo,
  redo,
  clear: () => write(selection().flat().map((place) => [place, ""])),
  fillDown() {
    const rows = selection();
    const source = rows[0][0].row - (rows.length === 1 ? 1 : 0);
    if (source >= 0) write(rows.flat().map((place) => [place, textAt({ ...place, row: source })]));
  },
  selectAll() {
    [active, corner] = [{ row: 0, column: 0 }, last];
    draw();
  },
};
const SHORTCUTS = { z: "undo", Z: "redo", y: "redo", d: "fillDown", a: "selectAll" };

function actionFor({ key, shiftKey: extend, ctrlKey, metaKey, altKey }) {
  const [isChord, from, way] = [ctrlKey || metaKey, extend ? corner : active, extend ? -1 : 1];
  if (key === "Enter") return () => select(moved(active, [way, 0]));
  if (key === "Tab") return isChord || altKey ? null : () => select(moved(active, [0, way])); // or else it switches apps
  if (key === "Escape") return () => (enter("ready", ""), select(active));
  if (key === "s" && isChord) return () => select(active);
  if (mode === "editing") return null;
  if (key in ARROWS) return () => select((isChord ? edgeOfData : moved)(from, ARROWS[key]), { extend });
  if (mode === "entering") return null;
  if (isChord && key in SHORTCUTS) return COMMANDS[SHORTCUTS[key]];
  return {
    F2: () => enter("editing", textAt(active)),
    Delete: COMMANDS.clear,
    Backspace: COMMANDS.clear,
    Home: () => select({ row: isChord ? 0 : from.row, column: 0 }, { extend }),
    PageUp: () => select(moved(from, [-PAGE_ROWS, 0]), { extend }),
    PageDown: () => select(moved(from, [PAGE_ROWS, 0]), { extend }),
  }[key];
}

function onKey(event) {
  const action = !event.isComposing && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
}

function copy(event) {
  if (mode !== "ready") return;
  event.preventDefault();
  event.clipboardData.setData("text/plain", selection().map((row) => row.map(textAt).join("\t")).join("\n"));
  if (event.type === "cut") COMMANDS.clear();
}

// One value fills the selection. A block starts at its top left, and is refused whole if it does not fit.
function paste(event) {
  const text = event.clipboardData.getData("text/plain");
  const block = text.replace(/\r?\n$/, "").split(/\r?\n/).map((line) => line.split("\t"));
  const [isOneValue, places] = [block.flat().length === 1, selection().flat()];
  if (!text || (isOneValue && mode !== "ready")) return;
  event.preventDefault();
  enter("ready", "");
  const entries = isOneValue
    ? places.map((place) => [place, block[0][0]])
    : block.flatMap((texts, down) => texts.map((each, across) => [moved(places[0], [down, across]), each]));
  if (!entries.every(([place]) => cellAt(place))) report("That doesn’t fit on the sheet from here. Nothing was pasted.");
  else if (entries.some(([, each]) => each.length > editor.maxLength)) report(`A cell holds at most ${editor.maxLength} characters. Nothing was pasted.`);
  else write(entries);
}

editor.addEventListener("keydown", onKey);
editor.addEventListener("copy", copy);
editor.addEventListener("cut", copy);
editor.addEventListener("paste", paste);
editor.addEventListener("input", () => {
  if (mode === "ready") mode = "entering";
  draw();
});

formulaBar.addEventListener("keydown", onKey);
formulaBar.addEventListener("focus", () => enter("editing", formulaBar.value));
formulaBar.addEventListener("input", () => { editor.value = formulaBar.value; });

nameBox.addEventListener("focus", () => (commit(), nameBox.select()));
nameBox.addEventListener("keydown", ({ key }) => {
  if (key !== "Enter") return;
  const ends = nameBox.value.split(":").map(cellNamed);
  if (!ends.every(Boolean)) return report(`The sheet has no cell “${nameBox.value}”.`);
  ends.forEach((cell, index) => select(placeOf(cell), { extend: index > 0 }));
});

// The press is not cancelled, since it may be what brings the focus into a frame. The editor takes it afterwards.
grid.addEventListener("mousedown", ({ target, shiftKey }) => target.matches("td") && select(placeOf(target), { extend: shiftKey }));
grid.addEventListener("mouseover", ({ target, buttons }) => buttons === 1 && target.matches("td") && select(placeOf(target), { extend: true }));
grid.addEventListener("dblclick", ({ target }) => target.matches("td") && enter("editing", textAt(active)));
addEventListener("mouseup", (event) => event.composedPath()[0].matches?.("input") || editor.focus({ preventScroll: true }));
addEventListener("focus", () => document.activeElement.matches("input, #layers") || editor.focus({ preventScroll: true }));

for (const button of document.querySelectorAll("[data-command]")) {
  button.addEventListener("click", () => (commit(), COMMANDS[button.dataset.command]()));
}

changes.addEventListener("change", draw);
select(active);
