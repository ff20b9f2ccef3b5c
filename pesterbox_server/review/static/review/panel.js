// The second click of a double click would send a form again, and so start two episodes or ask two questions.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button, [type=submit]")?.form) event.preventDefault();
});

// On a narrow screen a row is stacked, and each cell needs its own label. The admin's lists give it none.
const list = document.querySelector("#result_list");
for (const cell of list?.querySelectorAll("tbody td") ?? []) {
  cell.dataset.label = list.tHead.rows[0].cells[cell.cellIndex].textContent.trim();
}
