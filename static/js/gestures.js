// Touch gestures for a simulated device, whose page sets `touch-action: none`. A mouse counts as a finger,
// unless the body has `data-mouse`: then a drag scrolls nothing, and only the right button is a long press.
// Touches are timed only by their `timeStamp`, so the same ones always do the same thing.
//
// These bubble from the element where the gesture began. Points are {x, y}, as `clientX` and `clientY`.
//   longpress  {at}  As a held finger lifts or starts to move, or as soon as a mouse has been held for long enough.
//                    Cancel it to keep the drag that follows from scrolling.
//   doubletap  {at}  The first of its taps was a click. So is the second, unless this is cancelled.
//   dragging   {from, to}  Each move of a drag that scrolls nothing.
//   swipe      {direction, from, to, isFling, wasHeld}  A drag that scrolled nothing.
//   pinch      {scale, centre}
// A handle that follows the finger by itself cancels its `pointerdown`, and nothing scrolls under it.

const HAS_MOUSE = "mouse" in document.body.dataset;
const SLOP = HAS_MOUSE ? 3 : 8;
const LONG_PRESS_MS = 500;
const DOUBLE_TAP_MS = HAS_MOUSE ? 500 : 300;
const DOUBLE_TAP_SLOP = HAS_MOUSE ? 4 : 24;
const VELOCITY_MS = 100;
const FLING_SPEED = 0.6; // pixels a millisecond, as is the next
const TOP_SPEED = 8;
const COASTING_MS = 300;

const AXES = {
  x: { offset: "scrollLeft", overflow: "overflowX", room: (box) => box.scrollWidth - box.clientWidth },
  y: { offset: "scrollTop", overflow: "overflowY", room: (box) => box.scrollHeight - box.clientHeight },
};

const fingers = new Map();
let gesture = null;
let lastTap = null;
let wasTap = true;

const pointOf = (event) => ({ x: event.clientX, y: event.clientY });
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const mainAxis = (from, to) => (Math.abs(to.x - from.x) > Math.abs(to.y - from.y) ? "x" : "y");
// Browsers blur `timeStamp` by a fraction of a millisecond.
const between = (earlier, later) => Math.round(later - earlier);

function announce(name, detail) {
  // The page may have been redrawn under the finger.
  const target = gesture.target.isConnected ? gesture.target : document.elementFromPoint(gesture.from.x, gesture.from.y);
  return (target ?? document).dispatchEvent(new CustomEvent(name, { detail, bubbles: true, cancelable: true, composed: true }));
}

function scrolls(box, overflow) {
  const styleOf = (element) => getComputedStyle(element)[overflow];
  if (box !== document.scrollingElement) return ["auto", "scroll"].includes(styleOf(box));
  return ![box, document.body].some((element) => ["hidden", "clip"].includes(styleOf(element)));
}

function scrollerFor(element, axis, travel) {
  const { offset, overflow, room } = AXES[axis];
  for (let box = element; box; box = box.parentElement ?? box.getRootNode().host) {
    const startsAtRight = axis === "x" && getComputedStyle(box).direction === "rtl"; // and so counts down from 0
    const passed = box[offset] + (startsAtRight ? room(box) : 0);
    if (scrolls(box, overflow) && (travel > 0 ? passed : room(box) - passed) >= 1) return { box, axis, start: box[offset] };
  }
  return null;
}

function scrollTo(point, further = 0) {
  const { box, axis, start } = gesture.scroller;
  box.style.scrollSnapType = "none"; // until the finger lifts
  box[AXES[axis].offset] = start - (point[axis] - gesture.from[axis]) - further;
}

function velocity(axis, now) {
  const { trail } = gesture;
  const last = trail.at(-1);
  if (between(last.time, now) >= VELOCITY_MS) return 0;
  const first = trail.findLast(({ time }) => between(time, last.time) >= VELOCITY_MS) ?? trail[0];
  const speed = (last[axis] - first[axis]) / Math.max(between(first.time, now), 1);
  return Math.abs(speed) < FLING_SPEED ? 0 : Math.max(-TOP_SPEED, Math.min(speed, TOP_SPEED));
}

function noticeHold(now) {
  if (gesture.isHeld || gesture.hasMoved || between(gesture.began, now) < LONG_PRESS_MS) return;
  gesture.isHeld = true;
  if (!HAS_MOUSE && !announce("longpress", { at: gesture.from })) gesture.mayScroll = false;
}

function follow(event) {
  const point = pointOf(event);
  gesture.trail.push({ ...point, time: event.timeStamp });
  noticeHold(event.timeStamp);
  if (!gesture.hasMoved && distance(gesture.from, point) > SLOP) {
    gesture.hasMoved = true;
    const axis = mainAxis(gesture.from, point);
    const mayScroll = gesture.mayScroll && !gesture.press.defaultPrevented;
    if (mayScroll) gesture.scroller = scrollerFor(gesture.target, axis, point[axis] - gesture.from[axis]);
  }
  if (gesture.scroller) scrollTo(point);
  else if (gesture.hasMoved) announce("dragging", { from: gesture.from, to: point });
}

function endDrag(to, now) {
  const { from, scroller, isHeld } = gesture;
  if (scroller) {
    scrollTo(to, Math.round(velocity(scroller.axis, now) * COASTING_MS));
    return scroller.box.style.removeProperty("scroll-snap-type");
  }
  const axis = mainAxis(from, to);
  const direction = { x: ["left", "right"], y: ["up", "down"] }[axis][Number(to[axis] > from[axis])];
  announce("swipe", { direction, from, to, isFling: velocity(axis, now) !== 0, wasHeld: Boolean(isHeld) });
}

function endTap(now) {
  const { from, began, earlierTap } = gesture;
  const isSecond = earlierTap && between(earlierTap.time, began) <= DOUBLE_TAP_MS && distance(earlierTap, from) <= DOUBLE_TAP_SLOP;
  if (isSecond && !announce("doubletap", { at: from })) return;
  lastTap = { ...from, time: now };
  wasTap = true;
}

function spread() {
  const [a, b] = fingers.values();
  return { span: distance(a, b), centre: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 } };
}

function press(event) {
  if (event.button !== 0) return;
  const [from, time] = [pointOf(event), event.timeStamp];
  if (event.isPrimary) {
    fingers.clear();
    const [target] = event.composedPath();
    const mayScroll = !HAS_MOUSE && !target.matches(event.pointerType === "mouse" ? "input, textarea" : "[type=range]");
    gesture = { target, from, mayScroll, press: event, began: time, trail: [{ ...from, time }], earlierTap: lastTap };
    [lastTap, wasTap] = [null, false];
    if (event.pointerType === "mouse") {
      setTimeout(() => gesture?.press === event && noticeHold(time + LONG_PRESS_MS), LONG_PRESS_MS);
    }
  }
  fingers.set(event.pointerId, from);
  if (gesture && fingers.size === 2) {
    gesture.pinch = spread();
    // The fingers may straddle what they pinch.
    gesture.target = document.elementFromPoint(gesture.pinch.centre.x, gesture.pinch.centre.y) ?? gesture.target;
  }
}

function move(event) {
  if (!gesture || !fingers.has(event.pointerId)) return;
  fingers.set(event.pointerId, pointOf(event));
  if (!gesture.pinch) follow(event);
}

function lift(event) {
  if (!gesture || !fingers.has(event.pointerId)) return;
  if (gesture.pinch) {
    const { span, centre } = gesture.pinch;
    announce("pinch", { scale: Math.round((spread().span / span) * 1000) / 1000 || 1, centre });
  } else {
    noticeHold(event.timeStamp);
    if (gesture.hasMoved) endDrag(pointOf(event), event.timeStamp);
    else if (HAS_MOUSE || !gesture.isHeld) endTap(event.timeStamp);
  }
  gesture = null;
}

addEventListener("pointerdown", press, { capture: true });
addEventListener("pointermove", move, { capture: true });
addEventListener("pointerup", lift, { capture: true });
addEventListener("pointercancel", () => { gesture = null; }, { capture: true });

addEventListener("click", (event) => {
  if (wasTap || !event.detail) return; // a key's click has no detail
  event.preventDefault();
  event.stopImmediatePropagation();
}, { capture: true });

// A mouse's right button is a long press, and the browser's own menus and drags have no place on a device.
addEventListener("contextmenu", (event) => {
  event.preventDefault();
  if (event.pointerType !== "mouse" || event.button !== 2) return;
  event.target.dispatchEvent(new CustomEvent("longpress", { detail: { at: pointOf(event) }, bubbles: true, cancelable: true }));
});
addEventListener("dragstart", (event) => event.preventDefault());
// Or Chromium flings nothing, unseen, and spends the next tap on stopping it.
addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });
