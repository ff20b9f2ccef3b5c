// Saves the draft as it is written. No timer is involved, so what is saved never depends on the speed of typing.

import { inTurn, post, track } from "../js/requests.js";

const form = document.querySelector(".composer");
let waiting = null; // the newest save, until its turn comes
let lastField = null;
let hasFailed = false;

function save(field) {
  const fields = new FormData(form);
  form.elements.files.value = "";
  // Keys pressed in one field while a save is under way share the next one. The first key has its own.
  if (waiting?.field === field && field.type !== "file") {
    waiting.fields = fields;
    return;
  }
  const turn = { field, fields };
  waiting = field === lastField ? turn : null;
  lastField = field;
  inTurn(async () => {
    if (waiting === turn) waiting = null;
    show(await post(`${form.action}/autosave`, turn.fields).catch(() => null));
  });
}

function show(reply) {
  hasFailed = !reply;
  form.querySelector("output").textContent = reply?.status ?? "Not saved";
  if (hasFailed) return;
  if ("new" in form.dataset) history.replaceState({ draft: form.action }, "");
  form.querySelector(".files").innerHTML = reply.attachments;
  document.querySelector(".folders [href='/drafts'] b").textContent = reply.drafts;
}

// The page keeps the address that starts a new message. If a reload or Back returns to it, it goes on to the saved draft.
if ("new" in form.dataset && history.state?.draft) track(async () => location.replace(history.state.draft));

// On the window, so that the page's report of its first input goes before the first save.
addEventListener("input", ({ target }) => target.form === form && save(target));

form.addEventListener("focusout", ({ target }) => hasFailed && save(target));

form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.type === "text") event.preventDefault(); // it would send
});
