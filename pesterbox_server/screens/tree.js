// The accessibility tree of what is visible and on top, in the screenshot's pixels.
({ roleOf, nameOf }, legibleIn, pageX, pageY, covered, isDevice) => {
  const CONTROLS = "a[href], button, input, select, textarea, summary, [role], [tabindex], [contenteditable]";
  const GROUPS = "dialog, form, nav, main, header, footer, aside, section, article, fieldset, table, tr, li, h1, h2, h3, h4, img";
  // Their names are read off the screen. That of a dialog, a row or a section only says what it is.
  const READ_ROLES = /^(button|checkbox|combobox|gridcell|heading|image|link|menuitem|option|radio|searchbox|spinbutton|switch|tab|textbox|timer)$/;

  function describePage({ document, innerWidth, innerHeight }, offsetX, offsetY, zoom, isExposed) {
    const legible = legibleIn({ document, innerWidth, innerHeight }, isExposed);
    const scaled = (x, y) => [Math.round(x * zoom + offsetX), Math.round(y * zoom + offsetY)];
    const tidy = (text) => text.replace(/\s+/g, " ").trim().toWellFormed();

    function visiblePart(rect) {
      const [left, top] = [Math.max(rect.left, 0), Math.max(rect.top, 0)];
      const [width, height] = [Math.min(rect.right, innerWidth) - left, Math.min(rect.bottom, innerHeight) - top];
      return width >= 2 && height >= 2 ? { left, top, width, height } : null;
    }

    function box({ left, top, width, height }) {
      return [...scaled(left, top), Math.round(width * zoom), Math.round(height * zoom)];
    }

    function reachablePoint(element, rects) {
      for (const part of [...rects].map(visiblePart).filter(Boolean)) {
        for (const [across, down] of [[0.5, 0.5], [0.15, 0.5], [0.85, 0.5], [0.5, 0.15], [0.5, 0.85]]) {
          const [x, y] = [Math.round(part.left + part.width * across), Math.round(part.top + part.height * down)];
          if (element.contains(element.getRootNode().elementFromPoint(x, y)) && isExposed(x, y)) return scaled(x, y);
        }
      }
      return null;
    }

    // The probes are at its corners, so it is shrunk where the control is round, clipped or partly covered.
    function clickableArea(element) {
      const part = [...element.getClientRects()].map(visiblePart).find(Boolean);
      const reaches = (x, y) => element.getRootNode().elementFromPoint(x, y)?.closest(CONTROLS) === element && isExposed(x, y);
      for (const share of part ? [0.6, 0.3] : []) {
        const [width, height] = [part.width * share, part.height * share];
        const [left, top] = [part.left + (part.width - width) / 2, part.top + (part.height - height) / 2];
        if ([left, left + width].every((x) => reaches(x, top) && reaches(x, top + height))) return box({ left, top, width, height });
      }
      return null;
    }

    // Text with only inline markup inside it reads as one run.
    const isInline = (node) => node.nodeType !== Node.ELEMENT_NODE || (
      !node.matches(`${CONTROLS}, ${GROUPS}, svg, iframe`) && getComputedStyle(node).display === "inline" && [...node.childNodes].every(isInline)
    );

    function textRun(parent, nodes) {
      const name = tidy(nodes.map((node) => (node.nodeName === "BR" ? " " : node.nodeType === Node.COMMENT_NODE ? "" : node.textContent)).join(""));
      if (!name) return [];
      const range = document.createRange();
      range.setStartBefore(nodes[0]);
      range.setEndAfter(nodes.at(-1));
      const part = visiblePart(range.getBoundingClientRect());
      const point = part && reachablePoint(parent, range.getClientRects());
      return point ? [{ role: "text", name, name_in_view: legible.ofText(nodes), box: box(part), point }] : [];
    }

    function childrenOf(element) {
      const children = [];
      let run = [];
      for (const node of [...element.shadowRoot?.childNodes ?? [], ...element.childNodes]) {
        if (isInline(node)) run.push(node);
        else children.push(...textRun(element, run.splice(0)), ...describe(node));
      }
      return [...children, ...textRun(element, run)];
    }

    function valueOf(element) {
      if (element.matches("select")) return element.selectedOptions[0]?.label ?? "";
      if (element.matches("[type=password]")) return "•".repeat(element.value.length);
      return element.matches("textarea, input:not([type=checkbox], [type=radio], [type=file])") ? element.value : null;
    }

    function checkedOf(element) {
      if (element.matches("[type=checkbox], [type=radio]")) return element.checked;
      return element.ariaChecked === null ? null : element.ariaChecked === "true";
    }

    // How much is out of sight above and below, if it scrolls.
    function overflowOf(element) {
      const isAmong = (...styles) => (box) => box && styles.includes(getComputedStyle(box).overflowY);
      const isRoot = element === document.scrollingElement;
      const scrolls = isRoot ? ![element, document.body].some(isAmong("hidden", "clip")) : isAmong("auto", "scroll")(element);
      const room = scrolls ? element.scrollHeight - element.clientHeight : 0;
      const hidden = (length) => (length < 1 ? 0 : Math.round(length * zoom));
      return room > 1 ? [hidden(element.scrollTop), hidden(room - element.scrollTop)] : null;
    }

    // A wheel scrolls what is under it, and then each box around that. What a frame holds is not known.
    function overflowUnder({ left, top, width, height }) {
      const middle = [left + width / 2, top + height / 2];
      let [element, above, below] = [document.elementFromPoint(...middle), 0, 0];
      for (let inner; (inner = element?.shadowRoot?.elementFromPoint(...middle)) && inner !== element; ) element = inner;
      if (!element || element.matches("iframe")) return null;
      for (; element; element = element.parentElement ?? element.getRootNode().host) {
        const [up, down] = overflowOf(element) ?? [0, 0];
        [above, below] = [above + up, below + down];
      }
      return [above, below];
    }

    function describeFrame(frame) {
      const { left, top, width } = frame.getBoundingClientRect();
      const shrink = width / frame.offsetWidth;
      const isFrameAt = (x, y) => frame.getRootNode().elementFromPoint(x, y) === frame && isExposed(x, y);
      const isExposedInside = (x, y) => isFrameAt(left + x * shrink, top + y * shrink);
      const inner = describePage(frame.contentWindow, left * zoom + offsetX, top * zoom + offsetY, zoom * shrink, isExposedInside);
      return inner.children.length ? [{ ...inner, point: inner.point && reachablePoint(frame, frame.getClientRects()) }] : [];
    }

    function describe(element) {
      const isContents = getComputedStyle(element).display === "contents";
      if (!isContents && !element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return [];
      if (element.matches("iframe")) return element.contentDocument?.body ? describeFrame(element) : [];
      const children = element.matches("select, textarea") ? [] : childrenOf(element);
      const part = visiblePart(element.getBoundingClientRect());
      const overflow = part && isDevice ? overflowOf(element) : null;
      if (!part || !(overflow || element.matches(`${CONTROLS}, ${GROUPS}`))) return children;
      const point = reachablePoint(element, element.getClientRects());
      if (!point && !children.length) return [];
      const role = roleOf(element);
      if (!role && !overflow) return children;
      const [name, value] = [tidy(nameOf(element, role)), valueOf(element)];
      return [{
        role: role ?? "scrollarea",
        name,
        name_in_view: name && READ_ROLES.test(role) ? legible.ofName(element, name) : null,
        value: value?.toWellFormed(),
        value_in_view: value ? legible.ofValue(element) : null,
        checked: checkedOf(element),
        overflow: !isDevice && (/dialog$/.test(role) || element.matches("textarea")) ? overflowUnder(part) : overflow,
        focused: element === element.getRootNode().activeElement && document.hasFocus(),
        box: box(part),
        point,
        area: point && READ_ROLES.test(role) && element.matches(CONTROLS) ? clickableArea(element) : null,
        children,
      }];
    }

    const page = { left: 0, top: 0, width: innerWidth, height: innerHeight };
    const overflow = isDevice ? document.scrollingElement && overflowOf(document.scrollingElement) : overflowUnder(page);
    const point = isDevice && overflow ? scaled(innerWidth / 2, innerHeight / 2) : null;
    const besideTheBody = [...document.querySelectorAll(":root > :not(head, body, frameset)")].flatMap(describe);
    const children = document.body ? [...childrenOf(document.body), ...besideTheBody] : [];
    return { role: "document", name: document.title, box: box(page), overflow, point, children };
  }

  const isCovered = (x, y) => covered.some(([left, top, w, h]) => x >= left && x < left + w && y >= top && y < top + h);
  const zoom = devicePixelRatio;
  return describePage(window, pageX, pageY, zoom, (x, y) => !isCovered(x * zoom + pageX, y * zoom + pageY));
}
