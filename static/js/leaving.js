// Links and forms act once for a double click, and only after the server has heard all that came before them.

import { idle, isBusy } from "./requests.js";

let hasBeenClicked = false;
let held = null;

// The first click of the pair has already acted. It may even have brought this page, with anything under the pointer.
addEventListener("click", (event) => {
  const control = event.composedPath()[0].closest?.("a[href], button, input, label");
  const leaves = control?.href || (control?.form && control.type === "submit");
  const isRepeat = event.detail > 1 && event.pointerType !== "touch"; // separate taps are counted too, if quick
  if (isRepeat && control && (leaves || !hasBeenClicked)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  hasBeenClicked = true;
}, { capture: true });

// As with any two navigations, the later one wins.
async function holdWhileBusy(event, leave) {
  if (event.defaultPrevented || !isBusy()) return;
  event.preventDefault();
  held = leave;
  await idle();
  if (held === leave) leave();
}

// The server takes the same fields again as a repeat. From a form that has outlived its answer, they are not one.
function renew(form) {
  if (form.method === "post") form.insertAdjacentHTML("beforeend", '<input type="hidden" name="renewed">');
}

addEventListener("pageshow", (event) => event.persisted && [...document.forms].forEach(renew));

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.target) renew(form);
  holdWhileBusy(event, () => {
    const pressed = submitter?.cloneNode(); // the button itself may have been redrawn by now
    if (pressed) form.append(pressed);
    form.requestSubmit(pressed);
    pressed?.remove();
  });
});

addEventListener("click", (event) => {
  const link = event.composedPath()[0].closest?.("a[href]:not([target], [download])");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) holdWhileBusy(event, () => location.assign(link.href));
});
