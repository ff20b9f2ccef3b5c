// Tells the server what a script does to a page, which no input command shows. It runs in a world of its own.
(() => {
  const values = new WeakMap();
  let last = null;
  let edit = null;

  const tell = (report) => reportAction(JSON.stringify(report));

  function coverOf(clicked) {
    if (clicked.closest("dialog:modal")) return null;
    const page = frameElement ? top.document : document;
    const overlay = page.querySelector("page-overlay")?.shadowRoot ?? page.getElementById("layers");
    return overlay?.querySelector(".layer:modal");
  }

  addEventListener("click", (event) => {
    const [clicked] = event.composedPath();
    // A handler may click something else, and a label clicks its field. Each is part of the one click.
    const isPartOfLast = last && (last.event.eventPhase !== Event.NONE || last.field === clicked);
    if (last) last.field = null;
    if (event.isTrusted || isPartOfLast || !(clicked instanceof Element)) return;
    last = { event, field: clicked.closest("label")?.control };
    if (last.field === clicked) last.field = null;
    const { x, y, width, height } = clicked.getBoundingClientRect();
    const target = clicked.ariaLabel ?? clicked.textContent.trim().slice(0, 80);
    tell({ x: x + width / 2, y: y + height / 2, target, through: coverOf(clicked)?.dataset.kind ?? "" });
  }, { capture: true });

  // A site of ours would draw a chooser of its own, and the client's library would never get the one that it waits for.
  addEventListener("click", (event) => {
    const isFileInput = event.composedPath()[0].matches?.("input[type=file]");
    if (isFileInput && globalThis.clientChoosesFiles) event.stopImmediatePropagation();
  }, { capture: true });

  // Emptying a field, and announcing what has already been typed, are only parts of typing.
  function noteEdit(event) {
    const [field] = event.composedPath();
    const text = field.selectedOptions?.[0]?.label ?? field.value;
    const isNew = text && values.get(field) !== text;
    values.set(field, text);
    const isPartOfAClick = last?.event.eventPhase || field.matches?.("[type=checkbox], [type=radio]");
    if (edit?.eventPhase) return; // the page's handler of one edit has made another
    edit = event;
    if (isNew && !event.isTrusted && !isPartOfAClick) tell({ text });
  }

  for (const type of ["input", "change"]) addEventListener(type, noteEdit, { capture: true });
})();
