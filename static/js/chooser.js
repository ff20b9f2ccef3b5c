// The Open dialog that stands in for the host's, and fills a file input from the workspace.

import { post, track } from "./requests.js";

const styles = Object.assign(document.createElement("link"), {
  rel: "stylesheet",
  href: new URL("../css/chooser.css", import.meta.url),
});
const styled = new Promise((resolve) => styles.addEventListener("load", resolve));
const dialog = Object.assign(document.createElement("dialog"), { className: "chooser", ariaLabel: "Open File" });

let input;
let onEnd;

const field = (name) => dialog.querySelector(`[name=${name}]`);
const options = () => [...dialog.querySelectorAll("[role=option]")];
const selected = () => options().filter((option) => option.ariaSelected === "true");

// Shows the dialog in `place`. `then` is later given the files that were chosen, or null.
export async function choose({ accept, multiple }, place, then) {
  [input, onEnd] = [{ accept, multiple }, then];
  if (!place.contains(dialog)) place.append(styles, dialog);
  await styled;
  await open(["."]);
}

export const chooseFor = (fileInput) => choose(fileInput, document.body, (files) => fill(fileInput, files));

function open(names) {
  const fields = [["folder", field("folder")?.value ?? ""], ["accept", input.accept], ...names.map((name) => ["name", name])];
  return track(async () => {
    const reply = await post("/_/chooser", fields);
    if (reply?.files) end(reply.files);
    else if (reply) show(reply.html);
  });
}

function show(html) {
  dialog.innerHTML = html;
  if (!dialog.open) dialog.showModal();
  field("typed").focus();
}

function fill(fileInput, files) {
  if (files) {
    const transfer = new DataTransfer();
    for (const { name, content, ...details } of files) {
      transfer.items.add(new File([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))], name, details));
    }
    fileInput.files = transfer.files;
  }
  for (const type of files ? ["input", "change"] : ["cancel"]) fileInput.dispatchEvent(new Event(type, { bubbles: true }));
}

function end(files) {
  dialog.close();
  onEnd(files);
}

const cancel = () => end(null);

function mark(chosen) {
  for (const option of options()) option.ariaSelected = chosen.includes(option);
}

function select(option, { ctrlKey, metaKey, shiftKey }) {
  const [all, before] = [options(), selected()];
  if (input.multiple && shiftKey && before.length) {
    const ends = [option, ...before].map((each) => all.indexOf(each));
    mark(all.slice(Math.min(...ends), Math.max(...ends) + 1));
  } else if (input.multiple && (ctrlKey || metaKey)) {
    mark(all.filter((each) => before.includes(each) !== (each === option)));
  } else {
    mark([option]);
  }
  field("typed").value = selected().map((each) => each.ariaLabel).join(", ");
  option.scrollIntoView({ block: "nearest" });
}

function openChosen() {
  const typed = field("typed").value.trim();
  if (selected().length) open(selected().map((option) => `./${option.ariaLabel}`));
  else if (typed) open([typed]);
}

dialog.addEventListener("click", (event) => {
  const control = event.target.closest("[data-go], [data-cancel], [role=option]");
  if (control?.role === "option") select(control, event);
  else if (control?.dataset.go) open([control.dataset.go]);
  else if (control) cancel();
});

dialog.addEventListener("dblclick", (event) => {
  if (event.target.closest("[role=option]")) openChosen();
});

dialog.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    const next = options()[options().indexOf(selected().at(step > 0 ? -1 : 0)) + step];
    if (next) select(next, event);
  } else if (event.key === "Enter" && event.target.role === "listbox") {
    event.preventDefault();
    openChosen();
  }
});

dialog.addEventListener("input", () => mark([]));
dialog.addEventListener("cancel", cancel);
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  openChosen();
});

// What happens in the system's own dialog never reaches the page.
for (const type of ["click", "keydown", "input", "change", "submit"]) {
  dialog.addEventListener(type, (event) => event.stopPropagation());
}
