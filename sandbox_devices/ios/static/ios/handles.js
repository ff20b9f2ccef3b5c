// A mouse that drags one of the system's handles would be lost to a web page that it crosses. A finger is not.

addEventListener("pointerdown", ({ target, pointerId }) => {
  target.closest(".handle, .divider, .dock button, .home-indicator")?.setPointerCapture(pointerId);
});
