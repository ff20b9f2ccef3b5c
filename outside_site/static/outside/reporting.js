// What each frame of the user's app runs, in a world that the app's own scripts can't see: it reports input and forms.

import { post } from "../js/requests.js";

const report = (path, fields) => post(path, fields, { keepalive: true });
const reportForm = (url) => report("/_/page", { path: URL.parse(url, document.baseURI)?.pathname ?? "/", form: "" });
const reportFocus = () => document.hidden || report("/_/focus");

let hasHadInput = false;
let hasSubmitted = false;

function onInput(event) {
  if (hasHadInput || event.target.localName === "page-overlay") return;
  hasHadInput = true;
  report("/_/input");
}

// Most forms fire `submit`, even if a script then sends them. One that a script submits outright only navigates.
function onSubmit({ target: form }) {
  if (form.getAttribute("method")?.toLowerCase() === "dialog") return;
  hasSubmitted = true;
  reportForm(form.getAttribute("action") || location.href);
}

window.navigation?.addEventListener("navigate", ({ formData, destination }) => {
  if (formData && !hasSubmitted) reportForm(destination.url);
  hasSubmitted = false;
});

// `document.open()` removes every listener of the document and its window.
export function inEachDocument(listen) {
  listen();
  new MutationObserver(listen).observe(document, { childList: true });
}

inEachDocument(() => {
  const listeners = { input: onInput, submit: onSubmit, click: reportFocus, visibilitychange: reportFocus };
  for (const [type, listener] of Object.entries(listeners)) addEventListener(type, listener, { capture: true });
});
