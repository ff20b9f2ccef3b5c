// In a person's own window, a device keeps its size in CSS pixels and is scaled to fit, so its geometry holds.

const BEZEL = 16;
const { body } = document;

export function fit() {
  const [width, height] = [body.offsetWidth, body.offsetHeight];
  const isOwnScreen = innerWidth === width && innerHeight === height;
  const scale = Math.min(1, innerWidth / (width + 2 * BEZEL), innerHeight / (height + 2 * BEZEL));
  body.classList.toggle("bezel", !isOwnScreen);
  body.style.scale = isOwnScreen ? "" : scale;
}

/** A point of the window, in the display's CSS pixels. */
export function onDisplay({ x, y }) {
  const box = body.getBoundingClientRect();
  const scale = box.width / body.offsetWidth;
  return { x: (x - box.x) / scale, y: (y - box.y) / scale };
}

addEventListener("resize", fit);
fit();
