// The overlay. It draws the interruptions that the server sends, and sends back what was pressed.

import { address, post, track } from "./requests.js";

// A dialog sets these on the page that is beneath it, with variables such as --page-overflow.
const PAGE_PROPERTIES = ["overflow", "padding-top"];
const CONTROLS = "a, button, input, label, select, summary, textarea";

// On a site that is not ours, the host is in the page only once it has something to show.
const host = window.overlayHost ?? document.getElementById("layers");
const { dataset, shadowRoot } = host;
const clock = { time: Number(dataset.time), readAt: performance.now() };
const pageStyles = new CSSStyleSheet();
export const layers = (shadowRoot ?? host).lastElementChild;
export const changes = new EventTarget();
let isRealtime = "realtime" in dataset;
let revision = Number(dataset.revision);

function restylePage() {
  const styles = [...layers.children].map((dialog) => getComputedStyle(dialog));
  const wanted = PAGE_PROPERTIES.flatMap((name) => styles.map((style) => `${name}: ${style.getPropertyValue(`--page-${name}`)};`));
  if (!document.adoptedStyleSheets.includes(pageStyles)) document.adoptedStyleSheets.push(pageStyles);
  pageStyles.replaceSync(`:root { ${wanted.join("")} }`); // those with no value are ignored
}

export function open(dialog) {
  if (!host.isConnected) document.documentElement.append(host);
  if (dialog.ariaModal) {
    dialog.showModal();
    dialog.focus(); // not its first button, which the next typed space would press
  } else {
    dialog.setAttribute("open", ""); // show() would take the focus from the page
    dialog.querySelector("[autofocus]")?.focus();
  }
  restylePage();
}

function remove(dialog) {
  dialog.close();
  dialog.remove();
  restylePage();
  // Chromium hands the focus back to a field without its caret, and what was typed next would be lost.
  const field = shadowRoot?.activeElement ?? document.activeElement;
  if (dialog.ariaModal && field?.matches("input, textarea")) {
    field.blur();
    field.focus({ preventScroll: true });
  }
}

function drawCountdowns() {
  const time = clock.time + (isRealtime ? (performance.now() - clock.readAt) / 1000 : 0);
  for (const countdown of layers.querySelectorAll("[data-deadline]")) {
    countdown.textContent = Math.max(0, Math.ceil(countdown.dataset.deadline - time));
  }
}

export function draw(state) {
  if (state.revision < revision) return;
  for (const dialog of [...layers.children]) {
    if (!(dialog.id.replace("layer-", "") in state.interruptions)) {
      remove(dialog);
    }
  }
  for (const [name, html] of Object.entries(state.interruptions)) {
    if (!layers.children.namedItem(`layer-${name}`)) {
      layers.insertAdjacentHTML("beforeend", html.replaceAll('="/static/', `="${address("/static/")}`));
      open(layers.lastElementChild);
    }
  }
  isRealtime = state.realtime;
  Object.assign(clock, { time: state.time, readAt: performance.now() });
  drawCountdowns();
  revision = state.revision;
  changes.dispatchEvent(new CustomEvent("change", { detail: state }));
}

export async function reach(wanted) {
  while (revision < wanted) {
    await new Promise((resolve) => changes.addEventListener("change", resolve, { once: true }));
  }
}

// Posts, and then draws the page's new state or goes where the reply says. It gives the reply, or null if there was none.
export async function send(url, fields) {
  const reply = await post(url, fields);
  if (reply?.redirect) location.assign(reply.redirect);
  else if (reply) draw(reply);
  return reply;
}

function reportFailure(dialog) {
  const notice = dialog.querySelector(".failure") ?? dialog.appendChild(document.createElement("p"));
  Object.assign(notice, { className: "failure", role: "alert", textContent: dialog.dataset.failure });
}

function answer(button) {
  const { form } = button;
  return track(async () => {
    const reply = await send(form.getAttribute("action"), new FormData(form, button)).catch(() => null);
    if (!reply) reportFailure(form.closest("dialog"));
  });
}

layers.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter) answer(event.submitter);
});

// A click on a modal's backdrop has the dialog as its target.
layers.addEventListener("click", ({ target, isTrusted, detail }) => {
  const form = target.closest(".layer")?.querySelector("form");
  if (form && isTrusted && detail < 2 && !target.closest(CONTROLS)) post(`${form.getAttribute("action")}/blocked`);
});

// Putting away a banner or a chat leaves the caret where it was in the page.
layers.addEventListener("mousedown", (event) => {
  if (event.target.closest(".layer:not(:modal) button")) event.preventDefault();
});

layers.addEventListener("input", (event) => {
  const button = event.target.form?.querySelector("[data-on-input]");
  if (button) {
    answer(button);
    button.remove();
  }
});

// The server remembers each switch, so that a reload shows it as it was left.
layers.addEventListener("change", (event) => {
  const button = event.target.form?.querySelector("[data-on-change]");
  if (button) answer(button);
});

// Safari does not know `closedby`, and would close any dialog on Escape.
layers.addEventListener("cancel", (event) => event.preventDefault(), { capture: true });

export function answerEscape(event) {
  const button = event.key === "Escape" && layers.querySelector(":modal [aria-keyshortcuts=Escape]");
  if (button && event.isTrusted) answer(button);
}

addEventListener("keydown", answerEscape, { capture: true });

[...layers.children].forEach(open);
drawCountdowns();
if (isRealtime || window.overlayHost) setInterval(drawCountdowns, 250);
