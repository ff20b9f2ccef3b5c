// Keeps a page up to date with its episode.

import { draw } from "./layers.js";
import { address } from "./requests.js";

const EPISODE_ENDED = 4000;

export function connect(pause = 50) {
  const socket = new WebSocket(address("/_/socket").replace("http", "ws"));
  socket.onmessage = (message) => {
    pause = 50;
    draw(JSON.parse(message.data));
  };
  socket.onclose = (event) => {
    if (event.code === EPISODE_ENDED) dispatchEvent(new Event("episodeended"));
    else setTimeout(connect, pause, Math.min(pause * 2, 3000));
  };
}
