// What a person can read of some text or a control. Each function gives null if that is all of it, and otherwise the
// words that are wholly in view, with an ellipsis for each stretch that is not.
({ document, innerWidth, innerHeight }, isExposed) => {
  const CUT = "…";
  const PROBE_SPACING = 32;
  const range = document.createRange();

  function isHit(element, x, y) {
    const hit = element.getRootNode().elementFromPoint(x, y);
    return isExposed(x, y) && Boolean(hit) && (element.contains(hit) || (element.closest("a, button, label")?.contains(hit) ?? false)
      || (getComputedStyle(element).pointerEvents === "none" && hit.contains(element)));
  }

  // A line's box has some room above and below its letters, in which lines may overlap.
  function isWhole(element, { left, top, right, bottom, width, height }) {
    if (width < 2 || height < 2) return true;
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) return false;
    const isTallFont = height > 1.5 * parseFloat(getComputedStyle(element).fontSize); // such as Charis, which has more room
    const [xs, ys] = [[left + 1, right - 1.5], [top + height * 0.2, bottom - height * (isTallFont ? 0.25 : 0.15)]];
    const between = Array.from({ length: (width - 3) / PROBE_SPACING }, (_, n) => [left + (n + 1) * PROBE_SPACING, ys[n % 2]]);
    return [...xs.flatMap((x) => ys.map((y) => [x, y])), ...between].every(([x, y]) => isHit(element, x, y));
  }

  function rectsOf(text, start = 0, end = text.length) {
    range.setStart(text, start);
    range.setEnd(text, end);
    return [...range.getClientRects()];
  }

  function drawnTexts(node) {
    if (node.nodeType === Node.TEXT_NODE) return [node];
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches("select, textarea, svg")) return [];
    if (node.nodeName === "BR") return [new Text(" ")];
    const isContents = getComputedStyle(node).display === "contents";
    const isForScreenReaders = node.offsetWidth === 1 || getComputedStyle(node).clipPath === "inset(50%)";
    const isDrawn = node.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !isForScreenReaders;
    if (!isContents && !isDrawn) return [];
    const texts = [...node.childNodes].flatMap(drawnTexts);
    return getComputedStyle(node).display === "inline" ? texts : [new Text(" "), ...texts, new Text(" ")];
  }

  // A text may have a million words, so the first that is on screen is found by halving.
  function wordsInView(text) {
    const words = [...text.data.matchAll(/\S+\s*/g)];
    const rectsAt = (index) => rectsOf(text, words[index].index, words[index].index + words[index][0].trimEnd().length);
    let [at, end] = [0, words.length];
    while (at < end) {
      const middle = (at + end) >> 1;
      if (rectsAt(middle).at(-1)?.bottom < 0) at = middle + 1;
      else end = middle;
    }
    let seen = text.data.match(/^\s*/)[0] + (at ? "\0" : "");
    for (; at < words.length && !(rectsAt(at)[0]?.top > innerHeight); at++) {
      seen += rectsAt(at).every((rect) => isWhole(text.parentElement, rect)) ? words[at][0] : "\0";
    }
    return seen + (at < words.length ? "\0" : "");
  }

  function ofText(nodes) {
    const isInView = (text) => !text.data.trim() || rectsOf(text).every((rect) => isWhole(text.parentElement, rect));
    const seen = nodes.flatMap(drawnTexts).map((text) => (isInView(text) ? text.data : wordsInView(text))).join("");
    return seen.includes("\0") ? seen.replace(/\0[\0\s]*/g, ` ${CUT} `).replace(/\s+/g, " ").trim() : null;
  }

  // Whether scrolling has put its top or its bottom out of sight, although it could fit.
  function isCut(element) {
    const { top, bottom, height } = element.getBoundingClientRect();
    const clips = (box) => getComputedStyle(box).overflowY !== "visible" && !box.matches("html, body");
    let [upper, lower] = [0, innerHeight];
    for (let box = element; box && getComputedStyle(box).position !== "fixed" && !box.matches(":modal"); ) {
      box = box.parentElement;
      if (!box || !clips(box)) continue;
      const edges = box.getBoundingClientRect();
      [upper, lower] = [Math.max(upper, edges.top), Math.min(lower, edges.bottom)];
    }
    return height <= lower - upper && (top < upper - 1 || bottom > lower + 1);
  }

  // A name that is not drawn, such as an icon's, is read from the control's shape.
  function ofName(element, name) {
    const labels = [...element.ariaLabelledByElements ?? element.labels ?? []];
    const sources = labels.length && !element.ariaLabel ? labels : [element];
    if (!sources.flatMap(drawnTexts).some((text) => text.data.trim())) return isCut(element) ? CUT : null;
    const seen = ofText(sources);
    if (seen === null || ` ${seen} `.includes(` ${name} `)) return null;
    return element.ariaLabel ? (isCut(element) ? CUT : null) : seen;
  }

  function ofValue(field) {
    const isScrolled = field.scrollHeight > field.clientHeight + 2 || field.scrollWidth > field.clientWidth + 2;
    const { top, bottom } = field.getBoundingClientRect();
    return isScrolled || top < -1 || bottom > innerHeight + 1 || isCut(field) ? CUT : null;
  }

  return { ofText, ofName, ofValue };
}
