// Text that a finger can select: a field's value, or all that is inside an element, which may be in a site's frame.
// Offsets count its characters. Points and boxes are in the pixels of the device's own window.

const WORD = /[\p{L}\p{N}\p{M}_'’]/u;
const TYPESETTING = ["font", "letterSpacing", "textAlign", "padding", "border", "boxSizing", "width", "height", "tabSize"];

export const isField = (element) => element.matches("input, textarea") && element.selectionStart !== null && !element.readOnly && !element.disabled;
export const frameOf = (element) => element.ownerDocument.defaultView?.frameElement;
const scaleOf = (element) => element.getBoundingClientRect().width / element.offsetWidth;
const gap = (value, low, high) => Math.max(low - value, value - high, 0);
// The nearest line wins, however far along it the text ends.
const remoteness = ({ x, y }, box) => 1000 * gap(y, box.top, box.bottom) + gap(x, box.left, box.right);
const least = (items, cost) => items.map((item) => [cost(item), item]).reduce((a, b) => (b[0] < a[0] ? b : a), [Infinity])[1];

/** A point or a box of an element's own document, in the device's window. */
export function inWindow(element, { x, y, width = 0, height = 0 }) {
  const frame = frameOf(element);
  const [origin, scale] = frame ? [frame.getBoundingClientRect(), scaleOf(frame)] : [{ x: 0, y: 0 }, 1];
  return new DOMRect(origin.x + x * scale, origin.y + y * scale, width * scale, height * scale);
}

export function elementAt({ x, y }) {
  const element = document.elementFromPoint(x, y);
  if (!element?.contentDocument) return element;
  const [box, scale] = [element.getBoundingClientRect(), scaleOf(element)];
  return element.contentDocument.elementFromPoint((x - box.x) / scale, (y - box.y) / scale);
}

function blockOf(node) {
  const parent = node.parentElement;
  return ["inline", "contents"].includes(getComputedStyle(parent).display) ? blockOf(parent) : parent;
}

/** Its visible text, with a line break between blocks, and where each text node begins in it. */
function flatten(root) {
  const walker = root.ownerDocument.createTreeWalker(root);
  const pieces = [];
  let text = "";
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.nodeName === "BR") text += "\n";
    if (node.nodeType !== Node.TEXT_NODE || !node.parentElement.checkVisibility({ visibilityProperty: true })) continue;
    if (pieces.length && blockOf(node) !== blockOf(pieces.at(-1).node)) text += "\n";
    pieces.push({ node, start: text.length });
    text += getComputedStyle(node.parentElement).whiteSpaceCollapse === "collapse" ? node.data.replace(/\s/g, " ") : node.data;
  }
  return { text, pieces };
}

/** A field tells nobody where its characters are, so they are measured in a copy that lies over it. */
function mirrorOf(field) {
  const [mirror, style, { left, top }] = [field.ownerDocument.createElement("div"), getComputedStyle(field), field.getBoundingClientRect()];
  for (const name of TYPESETTING) mirror.style[name] = style[name];
  Object.assign(mirror.style, { position: "fixed", left: `${left}px`, top: `${top}px`, scale: scaleOf(field), transformOrigin: "0 0", overflow: "hidden" });
  Object.assign(mirror.style, field.matches("input") ? { whiteSpace: "pre", alignContent: "center" } : { whiteSpace: "pre-wrap", overflowWrap: "break-word" });
  mirror.textContent = `${field.type === "password" ? "•".repeat(field.value.length) : field.value}\u200b`;
  field.ownerDocument.documentElement.append(mirror);
  mirror.scrollTo(field.scrollLeft, field.scrollTop);
  return mirror;
}

export class Passage {
  constructor(root) {
    Object.assign(this, { root, isField: isField(root) }, isField(root) ? { text: root.value } : flatten(root));
  }

  /** Whether it still says what it did, on a screen that takes input. */
  get isCurrent() {
    const holder = frameOf(this.root) ?? this.root;
    if (!this.root.isConnected || holder.ownerDocument !== document || holder.closest("[inert]")) return false;
    if (this.isField) return this.root.value === this.text && this.root.getRootNode().activeElement === this.root;
    return this.pieces.every(({ node }) => node.isConnected);
  }

  excerpt(start, end) {
    const text = this.text.slice(start, end);
    if (this.isField) return this.root.type === "password" ? "" : text;
    return getComputedStyle(this.root).whiteSpaceCollapse === "collapse" ? text.replace(/\s*\n\s*/g, "\n").replace(/ +/g, " ").trim() : text;
  }

  /** The end of the word that an offset is inside, going by 1 or by -1. */
  edgeOfWord(offset, by) {
    const isInside = [offset - 1, offset].every((at) => WORD.test(this.text[at] ?? ""));
    return isInside ? this.edgeOfWord(offset + by, by) : offset;
  }

  range(start, end, pieces = this.pieces) {
    const range = this.root.ownerDocument.createRange();
    const place = (offset) => {
      const piece = pieces.findLast((each) => each.start <= offset) ?? pieces[0];
      return [piece.node, Math.max(0, Math.min(offset - piece.start, piece.node.length))];
    };
    range.setStart(...place(start));
    range.setEnd(...place(end));
    return range;
  }

  /** One for each line of the text between two offsets. */
  boxes(start, end) {
    return this.#measure((pieces) => {
      const touched = pieces.filter((piece) => piece.start <= end && piece.start + piece.node.length >= start);
      const boxes = touched.flatMap((piece) => this.#boxes(start, end, piece));
      return boxes.some((box) => box.width) ? boxes.filter((box) => box.width) : boxes;
    });
  }

  /** The character nearest to a point: its `index`, the `offset` of its nearer side, and its `box`. */
  nearest(point) {
    return this.#measure((pieces) => {
      const distance = (boxes) => Math.min(...boxes.map((box) => remoteness(point, box)));
      const piece = least(pieces.filter(({ node }) => node.data.trim()), (each) => distance(this.#boxes(0, Infinity, each)));
      const indexes = Array.from({ length: piece?.node.length ?? 0 }, (_, at) => piece.start + at);
      const index = least(indexes, (at) => distance(this.#boxes(at, at + 1, piece).slice(0, 1)));
      if (index === undefined) return null;
      const [box] = this.#boxes(index, index + 1, piece);
      const isPast = point.x > box.left + box.width / 2 && this.text[index] !== "\n";
      return { index, box, offset: Math.min(index + isPast, this.text.length) };
    });
  }

  #boxes(start, end, piece) {
    return [...this.range(start, end, [piece]).getClientRects()].map((box) => inWindow(this.root, box));
  }

  #measure(work) {
    if (!this.isField) return work(this.pieces);
    const mirror = mirrorOf(this.root);
    const result = work([{ node: mirror.firstChild, start: 0 }]);
    mirror.remove();
    return result;
  }
}
