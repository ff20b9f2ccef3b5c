// Chromium's own calendar opens outside the page, where no click from DevTools reaches. This one opens inside it.
(() => {
  const styles = new CSSStyleSheet();
  styles.replaceSync(`@layer {
    input::-webkit-calendar-picker-indicator { pointer-events: none; }
    input:not([type=date])::-webkit-calendar-picker-indicator { display: none !important; }
  }`);
  const adopt = ({ adoptedStyleSheets: sheets }) => sheets.includes(styles) || sheets.push(styles);
  adopt(document);
  addEventListener("pointermove", ({ target }) => target.shadowRoot && adopt(target.shadowRoot));

  const ICON_WIDTH = 44;
  const DAY_MS = 86_400_000;
  const PLAIN = "all: unset; padding: 6px; text-align: center;";
  const create = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const say = (date, options) => date.toLocaleDateString("en-GB", { timeZone: "UTC", ...options });

  function pick(input, calendar, value) {
    calendar.hidePopover();
    input.value = value;
    input.focus();
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  }

  function drawMonth(input, calendar, year, month) {
    const first = new Date(Date.UTC(year, month));
    const button = (textContent, ariaLabel, onclick) => create("button", { type: "button", textContent, ariaLabel, onclick, style: PLAIN });
    const turn = (text, name, by) => button(text, name, () => drawMonth(input, calendar, year, month + by));
    const days = Array.from({ length: 42 }, (_, index) => {
      const date = new Date(first.getTime() + (index - (first.getUTCDay() + 6) % 7) * DAY_MS);
      const value = date.toISOString().slice(0, 10);
      const day = button(date.getUTCDate(), say(date, { dateStyle: "long" }), () => pick(input, calendar, value));
      day.disabled = value < input.min || Boolean(input.max && value > input.max);
      if (day.disabled || date.getUTCMonth() !== first.getUTCMonth()) day.style.color = day.disabled ? "#ccc" : "#777";
      if (value === input.value) Object.assign(day.style, { color: "#fff", background: "#1967d2" });
      return day;
    });
    const title = create("b", { textContent: say(first, { month: "long", year: "numeric" }), style: "grid-column: span 5; padding: 6px" });
    const initials = [..."MTWTFSS"].map((textContent) => create("span", { textContent, style: PLAIN }));
    calendar.replaceChildren(title, turn("↑", "Previous month", -1), turn("↓", "Next month", 1), ...initials, ...days);
  }

  addEventListener("click", (click) => {
    const [input] = click.composedPath();
    if (!input.matches?.("input[type=date]:read-write")) return;
    const { left, right, bottom } = input.getBoundingClientRect();
    if (click.clientX < right - ICON_WIDTH) return;
    const calendar = create("div", { popover: "auto", role: "dialog", ariaLabel: "Choose a date" });
    calendar.style = `display: grid; grid-template-columns: repeat(7, 30px); margin: 0; padding: 8px; border: 1px solid #767676;
      inset: ${Math.min(bottom, innerHeight - 250)}px auto auto ${left}px; color: #1f1f1f; background: #fff; font: 13px/16px sans-serif`;
    calendar.addEventListener("toggle", ({ newState }) => newState === "closed" && calendar.remove());
    calendar.addEventListener("click", (event) => event.stopPropagation());
    const shown = input.valueAsDate ?? new Date(input.min || Date.now());
    drawMonth(input, calendar, shown.getUTCFullYear(), shown.getUTCMonth());
    (input.closest("dialog") ?? document.body).append(calendar);
    calendar.showPopover();
  });
})();
