// Shows where a dragged app will land. The server draws a hidden preview for each of its drop zones, in their order.

import { onDisplay } from "../js/fit.js";

// A redrawing under the finger would reset an attribute, and leaves a style sheet alone.
const showing = new CSSStyleSheet();
document.adoptedStyleSheets.push(showing);

function holds({ left = -Infinity, right = Infinity, top = -Infinity, pull = -Infinity }, from, to) {
  return left < to.x && to.x < right && to.y > top && to.y - from.y > pull;
}

addEventListener("dragging", ({ target, detail }) => {
  const source = target.closest("[data-previews]")?.dataset.previews;
  if (!source) return;
  const [from, to, previews] = [onDisplay(detail.from), onDisplay(detail.to), `[data-source="${source}"]`];
  const place = [...document.querySelectorAll(previews)].findIndex((each) => holds(JSON.parse(each.dataset.bounds), from, to));
  showing.replaceSync(`:nth-child(${place + 1} of ${previews}) { display: block; }`);
});

for (const lift of ["pointerup", "pointercancel"]) addEventListener(lift, () => showing.replaceSync(""), { capture: true });
