// Stands in for any page while the server is away: lists the characters kept, and waits for it.

import { askIfThere } from "../live/outbox.js";
import { ago } from "../web/site.js";

const ASK_EVERY = 4000;
const list = document.getElementById("kept");
const shelf = await (await window.caches?.match("/offline/shelf"))?.json();
const kept = shelf?.characters.filter(({ at }) => at) ?? [];

for (const { name, game, url, at } of kept) {
  const card = document.getElementById("kept-card").content.cloneNode(true);
  Object.assign(card.querySelector("a"), { href: url, textContent: name });
  card.querySelector("p").textContent = `${game} · as it was ${ago(at)}`;
  list.append(card);
}
document.getElementById(kept.length ? "some-kept" : "none-kept").hidden = false;

async function ask() {
  if (!document.hidden && (await askIfThere())) location.reload();
  else setTimeout(ask, ASK_EVERY);
}

if (location.pathname !== "/offline/") setTimeout(ask, ASK_EVERY);
