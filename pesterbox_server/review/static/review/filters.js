const form = document.querySelector(".filters");

form?.addEventListener("change", () => {
  location.search = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
});
