// Steps through an episode's frames, and keeps a running episode's page up to date.

const PLAY_MS = 900;
const POLL_MS = 1000;

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const last = () => all(".turn").length - 1;

let current = 0;
let player = null;

function show(wanted, { remember = true } = {}) {
  current = Math.max(0, Math.min(wanted, last()));
  const frames = all(".frame");
  const turns = all(".turn");
  frames.forEach((frame, index) => (frame.hidden = index !== current));
  turns.forEach((turn, index) => (turn.ariaCurrent = index === current ? "step" : null));
  for (const frame of frames.slice(Math.max(0, current - 1), current + 3)) {
    for (const picture of frame.querySelectorAll("img")) picture.loading = "eager";
  }
  one(".controls input").value = current;
  one("[data-key=p]").ariaPressed = player !== null;
  one(".timeline").scrollTop = turns[current].offsetTop - one(".timeline").clientHeight / 4;
  if (remember) history.replaceState(null, "", `#${turns[current].dataset.anchor}`);
}

// Anchors are not ids, or the browser would scroll the whole page to them.
function reveal(anchor) {
  const target = all("[data-anchor]").find((each) => each.dataset.anchor === anchor);
  if (!target) return false;
  one(".cited")?.classList.remove("cited");
  target.classList.add("cited");
  show(all(".turn").indexOf(target.closest(".turn")), { remember: false });
  if (target.offsetTop > one(".timeline").scrollTop + one(".timeline").clientHeight - 60) {
    one(".timeline").scrollTop = target.offsetTop - one(".timeline").clientHeight / 2;
  }
  return true;
}

function pause() {
  clearInterval(player);
  player = null;
}

function go(index) {
  pause();
  show(index);
}

function playOrPause() {
  if (player !== null) return go(current);
  player = setInterval(() => (current + 1 < last() ? show : go)(current + 1), PLAY_MS);
  show(current === last() ? 0 : current);
}

const KEYS = {
  ArrowLeft: () => go(current - 1),
  ArrowRight: () => go(current + 1),
  Home: () => go(0),
  End: () => go(last()),
  p: playOrPause,
  m: () => document.body.classList.toggle("unmarked"),
};

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, select, input:not([type=range])");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
});

document.addEventListener("input", ({ target }) => target.matches(".controls input") && go(target.valueAsNumber));

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  const turn = event.target.closest(".turn");
  if (link && reveal(link.hash.slice(1))) {
    event.preventDefault();
    pause();
    history.replaceState(null, "", link.hash);
    one(".replay").scrollIntoView({ block: "nearest" });
  } else if (link?.hash === "#reviews") {
    event.preventDefault(); // the address goes on naming the step
    one("#reviews").scrollIntoView();
  } else if (turn && getSelection().isCollapsed) go(all(".turn").indexOf(turn));
  else KEYS[event.target.closest("[data-key]")?.dataset.key]?.();
});

addEventListener("hashchange", () => reveal(location.hash.slice(1)));

async function catchUp() {
  const reply = await fetch(`?since=${one("#episode").dataset.progress}`);
  const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").querySelector("#episode");
  if (!fresh) return;
  const isFollowing = current === last();
  const { scrollTop } = one(".timeline");
  one("#episode").replaceWith(fresh);
  show(isFollowing ? last() : current, { remember: false });
  if (!isFollowing) one(".timeline").scrollTop = scrollTop;
}

if (!reveal(location.hash.slice(1))) reveal(one("#episode").dataset.opening);
one(".errorlist")?.scrollIntoView({ block: "center" });

while (one("#episode").dataset.progress) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  await catchUp().catch(console.warn); // the server may be restarting
}
