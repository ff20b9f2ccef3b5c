// What a site's page runs when a device shows it in a frame. Its other half is frames.js.

import { layers } from "./layers.js";
import { track } from "./requests.js";

document.domain = location.hostname.replace(/^[^.]+\./, "");

const tell = (name) => frameElement.dispatchEvent(new Event(name, { bubbles: true }));

if (!("mouse" in parent.document.body.dataset)) {
  const styles = new CSSStyleSheet();
  styles.replaceSync("* { touch-action: none; }");
  for (const root of [document, layers.getRootNode()]) root.adoptedStyleSheets.push(styles);
  track(() => import("./gestures.js"));
}

// A device has one tab, and none of the browser's own dialogs or menus.
addEventListener("click", (event) => event.composedPath()[0].closest?.("a[target]")?.removeAttribute("target"), { capture: true });
addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), { capture: true });
addEventListener("contextmenu", (event) => event.preventDefault());

addEventListener("pointerdown", () => tell("framepress"), { capture: true });
addEventListener("keydown", (event) => {
  const isForDevice = event.altKey || event.metaKey || /^(Go|App|F\d|Escape)/.test(event.key);
  if (isForDevice && !event.defaultPrevented) frameElement.dispatchEvent(new KeyboardEvent("keydown", event));
});

tell("arrival");
