// Chromium's own drop-down list opens outside the page, where no click from DevTools reaches. This one opens inside it,
// and takes keys and clicks as that does.
(() => {
  const ROW = 24;
  const MAX_ROWS = 20;
  const SEARCH_TIMEOUT_MS = 1000;
  const MOVES = { ArrowDown: 1, ArrowUp: -1, PageDown: MAX_ROWS - 1, PageUp: 1 - MAX_ROWS, End: Infinity, Home: -Infinity };

  // `lit` follows both the pointer and the keys, and `keyed` only the keys. Leaving the list chooses `keyed`.
  let open = null;
  let search = { text: "", time: -Infinity };
  let ownsClick = false;

  const isDropDown = (element) => element.matches?.("select:enabled:not([multiple], [size])");
  const enabled = () => [...open.select.options].filter((option) => !option.matches(":disabled"));
  const optionAt = (row) => enabled().find(({ index }) => open.list.children[index] === row);
  const isSearching = ({ timeStamp }) => timeStamp - search.time < SEARCH_TIMEOUT_MS;

  function create(role, style, textContent = "") {
    return Object.assign(document.createElement("div"), { role, style, textContent });
  }

  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  function show(select) {
    const { left, top, bottom, width } = select.getBoundingClientRect();
    const wanted = Math.min(select.length, MAX_ROWS) * ROW + 2;
    const isBelow = innerHeight - bottom >= Math.min(wanted, top);
    const height = Math.min(wanted, isBelow ? innerHeight - bottom : top);
    const { fontFamily, fontSize } = getComputedStyle(select);
    const list = create("listbox", `inset: ${isBelow ? bottom : top - height}px auto auto ${left}px; box-sizing: border-box;
      min-width: ${width}px; height: ${height}px; margin: 0; padding: 0; overflow: hidden auto; border: 1px solid #767676;
      color: #1f1f1f; background: #fff; font: ${fontSize}/${ROW}px ${fontFamily}; text-align: left; white-space: nowrap`);
    list.popover = "manual";
    for (const option of select.options) {
      list.append(create("option", `height: ${ROW}px; padding: 0 8px; opacity: ${option.matches(":disabled") ? 0.45 : 1}`, option.label));
    }
    (select.closest("dialog") ?? document.body).append(list);
    select.focus();
    select.addEventListener("blur", () => select === open?.select && close(open.keyed), { once: true });
    list.showPopover();
    open = { select, list };
    search = { text: "", time: -Infinity };
    reach(select.selectedOptions[0]);
  }

  function light(option) {
    if (!option) return;
    if (open.lit) Object.assign(open.list.children[open.lit.index].style, { color: "", background: "" });
    Object.assign(open.list.children[option.index].style, { color: "#fff", background: "#1967d2" });
    open.lit = option;
  }

  function reach(option) {
    if (!option) return;
    light((open.keyed = option));
    const { list } = open;
    list.scrollTop = Math.min(Math.max(list.scrollTop, (option.index + 1) * ROW - list.clientHeight), option.index * ROW);
  }

  function close(option) {
    const { select, list } = open;
    open = null;
    list.remove();
    if (!option || option.selected) return;
    option.selected = true;
    for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
  }

  function move(by) {
    const options = enabled();
    reach(options[Math.min(Math.max(options.indexOf(open.lit) + by, 0), options.length - 1)]);
  }

  // One letter, however often it is typed, goes on to the next option that begins with it.
  function find() {
    const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
    const isOneLetter = new Set(search.text).size === 1;
    const sought = plain(isOneLetter ? search.text[0] : search.text);
    const options = enabled();
    const from = Math.max(options.indexOf(open.lit) + isOneLetter, 0);
    reach([...options.slice(from), ...options].find(({ label }) => plain(label).startsWith(sought)));
  }

  function listen(type, listener) {
    addEventListener(type, (event) => {
      if (open && !open.list.checkVisibility()) close();
      listener(event, event.composedPath()[0]); // its `target` hides what is in a shadow root
    }, { capture: true, passive: type === "wheel" });
  }

  listen("keydown", (event, target) => {
    const { key, altKey } = event;
    const toggles = key === "Enter" || (altKey && ["ArrowDown", "ArrowUp"].includes(key));
    if (open) {
      event.stopImmediatePropagation();
      if (key.length > 1) event.preventDefault();
      if (toggles || key === "Tab") close(open.lit);
      else if (key === "Escape") close(open.keyed);
      else if (key in MOVES) move(MOVES[key]);
    } else if (isDropDown(target) && (toggles || key === "F4" || (key === " " && !isSearching(event)))) {
      swallow(event);
      show(target);
    }
  });

  listen("keypress", (event, target) => {
    if (!isDropDown(target)) return;
    if (event.key === " " && !isSearching(event)) return swallow(event);
    search = { text: (isSearching(event) ? search.text : "") + event.key, time: event.timeStamp };
    if (!open) return; // Chromium searches a closed list itself
    swallow(event);
    find();
  });

  listen("mousedown", (event, target) => {
    ownsClick = Boolean(open || (isDropDown(target) && event.button === 0));
    if (!ownsClick || target === open?.list) return; // its scroll bar
    swallow(event);
    if (!open) show(target);
    else if (!open.list.contains(target)) close(open.keyed);
  });

  listen("mouseup", (_, target) => {
    const option = open && optionAt(target);
    if (option) close(option);
  });

  listen("click", (event) => ownsClick && event.detail && swallow(event));
  listen("mousemove", (_, target) => open && light(optionAt(target)));
  listen("wheel", (_, target) => open && !open.list.contains(target) && close(open.keyed));
})();
