// The on-screen keyboard, which types into the field that has the focus, and the names of a real keyboard's chords.

const { body } = document;

export function pressKey(button, onEnter) {
  const [name, page] = [button.ariaLabel, button.dataset.turnsTo];
  const wasShifted = body.classList.contains("shifted");
  body.classList.toggle("shifted", name === "Shift" && !wasShifted);
  if (page === "letters") delete body.dataset.keys;
  else if (page) body.dataset.keys = page;
  else if (name === "Backspace") document.execCommand("delete");
  else if (name === "Enter" && !document.activeElement.matches("textarea")) onEnter();
  else if (name !== "Shift") {
    const text = { Space: " ", Enter: "\n" }[name] ?? button.textContent;
    document.execCommand("insertText", false, wasShifted ? text.toUpperCase() : text);
  }
}

export const isChord = (event) => event.ctrlKey || event.altKey || event.metaKey;

/** The keys as `aria-keyshortcuts` writes them, such as Control+S. */
export function shortcutOf(event) {
  const held = isChord(event) ? ["Control", "Alt", "Meta", "Shift"].filter((key) => event.getModifierState(key)) : [];
  return [...held, event.key].join("+");
}

addEventListener("focusin", () => delete body.dataset.keys);
