// Returns what is wrong with how `root` is laid out: what is cut off, what overlaps, and what can't be pressed.
(root) => {
  const faults = new Set();
  const page = document.scrollingElement;
  const scope = root.getRootNode();
  const style = getComputedStyle;
  const name = (node) => `“${(node.ariaLabel || node.textContent || node.name || node.tagName).trim().replace(/\s+/g, " ").slice(0, 40)}”`;
  const isSeen = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !element.closest("[aria-hidden=true]");
  const isTiny = (box) => box.width < 2 || box.height < 2;
  const scrolls = (element, axis) => /auto|scroll/.test(style(element)[`overflow${axis}`]);
  const around = (element) => (element === root || !element.parentElement ? [element] : [element, ...around(element.parentElement)]);
  // Whatever floats over the page or scrolls by itself may pass over other text.
  const layerOf = (element) => around(element).find((each) => /fixed|sticky/.test(style(each).position) || scrolls(each, "X")) ?? root;

  if (root === document.body && page.scrollWidth > page.clientWidth) {
    const widest = [...root.querySelectorAll("*")].filter((each) => each.getBoundingClientRect().right > page.clientWidth + 1 && layerOf(each.parentElement) === root)[0];
    faults.add(`it scrolls sideways by ${page.scrollWidth - page.clientWidth} px, at ${widest?.cloneNode().outerHTML.slice(0, 80) ?? "some text"}`);
  }
  if (root !== document.body && root.scrollWidth > root.clientWidth + 1) faults.add("it scrolls sideways");

  const lines = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const holders = around(text.parentElement);
    if (!text.data.trim() || !isSeen(text.parentElement) || text.parentElement.closest("svg, select, textarea")) continue;
    const isShortened = holders.some((each) => style(each).textOverflow === "ellipsis" || style(each).webkitLineClamp !== "none");
    if (isShortened || holders.some((each) => style(each).overflow === "hidden" && isTiny(each.getBoundingClientRect()))) continue;
    const range = new Range();
    range.selectNode(text);
    for (const box of [...range.getClientRects()].filter((each) => !isTiny(each))) {
      const slack = box.height / 4; // a line's box is taller than its letters
      const line = { text, layer: layerOf(text.parentElement), left: box.left + 1, right: box.right - 1, top: box.top + slack, bottom: box.bottom - slack };
      const edges = holders.slice(0, holders.findIndex((each) => scrolls(each, "X")) >>> 0).filter((each) => /hidden|clip/.test(style(each).overflow) && each !== document.body);
      const isInside = (edge) => line.left >= edge.left && line.right <= edge.right && line.top >= edge.top && line.bottom <= edge.bottom;
      if (!edges.every((each) => isInside(each.getBoundingClientRect()))) faults.add(`${name(text)} is cut off`);
      const under = lines.find((each) => each.text !== text && each.layer === line.layer && each.left < line.right && line.left < each.right && each.top < line.bottom && line.top < each.bottom);
      if (under) faults.add(`${name(text)} overlaps ${name(under.text)}`);
      lines.push(line);
    }
  }

  for (const control of [...root.querySelectorAll("a[href], button, input, select, textarea, summary")].filter(isSeen)) {
    if (control.disabled || style(control).pointerEvents === "none" || isTiny(control.getBoundingClientRect())) continue;
    control.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    const takesClick = (box) => {
      const found = scope.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
      return control.contains(found) || found?.closest("label")?.control === control;
    };
    if (![...control.getClientRects()].some(takesClick)) faults.add(`${name(control)} can't be pressed`);
  }
  return [...faults];
}
