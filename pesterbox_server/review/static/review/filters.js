// A choice made with the pointer applies at once. Keys pass through other choices on the way, so theirs waits for Enter.

const form = document.querySelector(".filters");
let isTyping = false;

form?.addEventListener("pointerdown", () => (isTyping = false));
form?.addEventListener("change", () => isTyping || form.requestSubmit());

form?.addEventListener("keydown", (event) => {
  isTyping = true;
  if (event.key !== "Enter" || !event.target.matches("select")) return;
  event.preventDefault();
  form.requestSubmit();
});

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  location.search = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
});

// Back may bring the page as it was left, with the choice that led away from it.
addEventListener("pageshow", ({ persisted }) => persisted && form?.reset());
