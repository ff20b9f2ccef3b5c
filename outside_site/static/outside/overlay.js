// What the top page of the user's app runs: the overlay, and the chooser of files.

import { inEachDocument } from "./reporting.js";
import { address, idle, track } from "../js/requests.js";

const KEPT_FROM_THE_APP = ["keydown", "keyup", "keypress", "input", "click", "mousedown", "mouseup", "pointerdown", "pointerup", "focusin", "paste"];

function createHost() {
  const host = document.createElement("page-overlay");
  host.attachShadow({ mode: "open" });
  // The app would take typing for its shortcuts, and a press for a click outside its menu.
  for (const type of KEPT_FROM_THE_APP) host.addEventListener(type, (event) => event.stopPropagation());
  return host;
}

function appName() {
  const declared = document.querySelector("meta[property='og:site_name'], meta[name=application-name]")?.content;
  return (declared ?? document.title.split(/ [-|–—·:] /).at(-1)).toWellFormed().replaceAll("\0", "");
}

// A fragment that looks like a path is how some single-page apps name their pages.
const currentPath = () => location.pathname + (location.hash.match(/^#!?\/[^?]*/)?.[0] ?? "");

const host = createHost();
Object.assign(host.dataset, { revision: 0, time: 0 });
host.shadowRoot.innerHTML = await (await fetch(address("/_/overlay"))).text();
window.overlayHost = host;
const { answerEscape, layers, open, reach, send } = await import("../js/layers.js");
const { connect } = await import("../js/socket.js");

let reported = null;

function reportPage() {
  if (reported === currentPath()) return;
  reported = currentPath();
  track(() => send("/_/page", { path: reported, name: appName() }));
}

// A page that is streamed may never end, so a body is enough.
function start() {
  if (reported || (!document.body && document.readyState === "loading")) return;
  clearInterval(waiting);
  reportPage();
  connect();
  window.navigation.addEventListener("currententrychange", reportPage);
  const redrawing = new MutationObserver(restore);
  inEachDocument(() => {
    if (!document.documentElement) return;
    addEventListener("keydown", answerEscape, { capture: true });
    redrawing.observe(document.documentElement, { childList: true });
    restore();
  });
}

// Some apps empty the whole document when they draw a page.
function restore() {
  for (const dialog of host.isConnected ? [] : layers.children) {
    dialog.removeAttribute("open");
    open(dialog);
  }
}

const waiting = setInterval(start, 10);
start();

const hasLoaded = (image) => image.complete || new Promise((resolve) => (image.onload = image.onerror = resolve));

window.pageSettled = async (revision) => {
  start();
  await idle();
  if (reported) await reach(revision);
  await Promise.all([...layers.querySelectorAll("img")].map(hasLoaded));
};

let chooserHost;

window.chooseFiles = (options) => new Promise((resolve) => track(async () => {
  chooserHost ??= Object.assign(createHost(), { style: "all: initial; display: contents" });
  document.documentElement.append(chooserHost);
  await (await import("../js/chooser.js")).choose(options, chooserHost.shadowRoot, resolve);
}));
