// A clipboard for this page alone. Chromium has one for all its contexts, and so for all their episodes.
(() => {
  const KEY = Symbol.for("clipboard");
  // It is carried between pages over DevTools, and a message of 100 MB would close that for every episode.
  const MAX_LENGTH = 5_000_000;

  window.useClipboard = (text) => (text === undefined ? top[KEY] : void (top[KEY] = text));

  function selection() {
    const { value, selectionStart, selectionEnd, type } = document.activeElement?.shadowRoot?.activeElement ?? document.activeElement ?? {};
    if (type === "password") return "";
    return selectionStart == null ? String(getSelection()) : value.slice(selectionStart, selectionEnd);
  }

  function keep(event) {
    const text = event.defaultPrevented ? event.clipboardData.getData("text/plain") : selection();
    if (text) top[KEY] = text.slice(0, MAX_LENGTH).toWellFormed();
  }

  // Added again for each event, so that it runs after the page's own listeners.
  for (const name of ["copy", "cut"]) {
    addEventListener(name, () => addEventListener(name, keep, { once: true }), { capture: true });
  }

  addEventListener("paste", (event) => {
    if (!event.isTrusted) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const text = top[KEY] ?? "";
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true });
    if (event.composedPath()[0].dispatchEvent(paste) && text) document.execCommand("insertText", false, text);
  }, { capture: true });
})();
