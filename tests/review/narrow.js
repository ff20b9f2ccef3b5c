// Returns what a phone's reader would have to scroll sideways for, and the words that are broken though they would fit.
const faults = [];
const { clientWidth } = document.documentElement;
const LONGEST_WORD = clientWidth - 90;

for (const each of document.querySelectorAll("html, body *:not(textarea, input, select, svg, svg *)")) {
  const scrolls = each === document.documentElement || getComputedStyle(each).overflowX !== "visible";
  const isHidden = each.clientWidth < 2;
  if (scrolls && !isHidden && each.scrollWidth > each.clientWidth + 1) faults.push(`${each.cloneNode().outerHTML} overflows`);
}

const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
while (texts.nextNode()) {
  for (const word of texts.currentNode.data.matchAll(/\w+/g)) {
    const range = new Range();
    range.setStart(texts.currentNode, word.index);
    range.setEnd(texts.currentNode, word.index + word[0].length);
    const pieces = [...range.getClientRects()].filter((box) => box.width);
    const width = pieces.reduce((sum, box) => sum + box.width, 0);
    if (new Set(pieces.map((box) => box.top)).size > 1 && width < LONGEST_WORD) faults.push(`“${word[0]}” is broken`);
  }
}
return faults;
