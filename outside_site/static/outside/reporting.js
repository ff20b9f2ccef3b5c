// What each frame of the user's app runs, in a world that the app's own scripts can't see: it reports input and forms.

import { post } from "../js/requests.js";

export const isOurs = (event) => event.composedPath().some((node) => node.localName === "page-overlay");

const reportForm = (url) => post("/_/page", { path: URL.parse(url)?.pathname ?? "/", form: "" }, { keepalive: true });

addEventListener("input", function reportFirst(event) {
  if (isOurs(event)) return;
  removeEventListener("input", reportFirst, { capture: true });
  post("/_/input", {}, { keepalive: true });
}, { capture: true });

// Most forms fire `submit`, even if a script then sends them. One that a script submits outright only navigates.
let submitted = null;

addEventListener("submit", (event) => {
  if (window.overlayHost?.shadowRoot.querySelector(":modal")) {
    event.preventDefault(); // as on our own sites, the form stays filled in under the interruption
    event.stopImmediatePropagation();
    return;
  }
  submitted = event.target;
  reportForm(new URL(submitted.getAttribute("action") ?? "", document.baseURI));
}, { capture: true });

window.navigation?.addEventListener("navigate", ({ formData, destination }) => {
  if (formData && !submitted) reportForm(destination.url);
  submitted = null;
});

addEventListener("click", () => post("/_/focus", {}, { keepalive: true }), { capture: true });
