// The service worker. Pages always come from the server, and from a copy only if it is away.

const SLOW = 3000;
const NO_ANSWER = 7000;
const REVIEW_EVERY = 30_000;
const owed = new Map(); // by page that came from a copy: the parts that it has yet to load
let reviewed = 0;
let ledTo = null;

const pause = (time) => new Promise((done) => setTimeout(done, time));
const isGateway = ({ status }) => status >= 502 && status !== 507;

// /health never waits its turn, so it tells a slow page from a link that hangs.
const isThere = () =>
  fetch("/health", { method: "HEAD", signal: AbortSignal.timeout(NO_ANSWER) }).then((answer) => !isGateway(answer), () => false);

// The server's answer however long it takes, or null if the server is away.
async function fromServer(request) {
  const answer = fetch(request).catch(() => null);
  let waiting = true;
  async function silence() {
    do await pause(SLOW);
    while (waiting && (await isThere()));
    return null;
  }
  const response = await Promise.race([answer, silence()]);
  waiting = false;
  return response && isGateway(response) && !(await isThere()) ? null : response;
}

async function page({ request, resultingClientId }) {
  const { pathname } = new URL(request.url);
  const isKnownAway = ledTo === pathname;
  ledTo = null;
  const response = isKnownAway ? null : await fromServer(request);
  if (response) return response;
  const character = (await shelf()).characters.find(({ within, at }) => at && pathname.startsWith(within));
  const kept = character && (await caches.match(character.url));
  if (!kept) return (await caches.match(AWAY)) ?? Response.error();
  if (pathname !== character.url) return Response.redirect((ledTo = character.url));
  const parts = await (await caches.open(cacheOf(character))).keys();
  owed.set(resultingClientId, new Set(parts.map(({ url }) => url).filter((url) => url !== location.origin + pathname)));
  return new Response((await kept.text()).replace("<html", `<html data-away data-kept="${character.at}"`), kept);
}

// What a page loads. One that came from a copy gets each part from there once, so that they agree.
async function part({ request, clientId }) {
  const kept = await caches.match(request.url);
  if (!kept) return fetch(request);
  if (isLasting(kept) || owed.get(clientId)?.delete(request.url)) return kept;
  return (await fromServer(request)) ?? kept;
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET" || url.origin !== location.origin) return;
  if (request.mode === "navigate") return event.respondWith(page(event));
  if (isStatic(url) || owed.get(event.clientId)?.has(request.url)) event.respondWith(part(event));
  if (isStatic(url) || Date.now() - reviewed < REVIEW_EVERY) return;
  reviewed = Date.now();
  event.waitUntil(reviewSoon());
});

addEventListener("message", (event) => {
  const { people, opened } = event.data;
  reviewed = Date.now();
  event.waitUntil(people ? arrive(people, opened).then(reviewSoon) : reviewSoon());
});

addEventListener("install", (event) => event.waitUntil(copy(AWAY, AWAY).then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
