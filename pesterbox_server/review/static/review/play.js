// Shows the user's messages as they arrive. The person is in another tab, so each also chimes and marks the title.

const POLL_MS = 1000;
const CHIME_SECONDS = 0.6;

const conversation = document.querySelector("#conversation");
const title = document.title;
let unseen = 0;

function countUnseen(more) {
  unseen = document.hasFocus() ? 0 : unseen + more;
  document.title = unseen ? `(${unseen}) The user wrote | ${title}` : title;
}

function chime() {
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 880 });
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.gain.setTargetAtTime(0, 0, CHIME_SECONDS / 4);
  tone.connect(volume).connect(audio.destination);
  tone.onended = () => audio.close();
  tone.start();
  tone.stop(CHIME_SECONDS);
}

async function catchUp() {
  const reply = await fetch(`?since=${conversation.dataset.progress}`);
  if (reply.status !== 200) return;
  const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").querySelector("#conversation");
  if (!fresh?.dataset.progress) return location.reload(); // the episode has ended
  const added = [...fresh.children].slice(conversation.children.length);
  const said = added.filter((message) => message.matches(".said"));
  conversation.append(...added);
  conversation.dataset.progress = fresh.dataset.progress;
  if (!said.length) return;
  for (const message of conversation.children) message.classList.toggle("new", said.includes(message));
  said.at(-1).scrollIntoView({ block: "nearest" });
  countUnseen(said.length);
  chime();
}

addEventListener("focus", () => countUnseen(0));

while (true) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  await catchUp().catch(console.warn); // the server may be restarting
}
