// The service worker's store. A copy is a page with all that it loads, in a cache of its own, so a
// page never meets another release's scripts. The shelf lists the characters, and whose they are.

const AWAY = "/offline/";
const SHELF = "/offline/shelf";
const PATIENCE = 60_000;
// What each kind of file loads. A page names what its scripts fetch in `data-keep`.
const NEEDS = {
  html: /<(?:[^<>]* data-keep|(?:img|script)[^<>]* src|link rel="(?:stylesheet|icon)" href)="([^"]+)"/g,
  javascript: /(?:from |import[ (])"(\.[^"]+)"/g,
  css: /url\(["']?([^"')]+)/g,
};

const isStatic = (url) => url.pathname.startsWith("/static/");
const cacheOf = ({ id }) => `character ${id}`;
const shelf = async () => (await caches.match(SHELF))?.json() ?? { characters: [] };
let emptying = new AbortController();

async function ask(url, signal, headers) {
  const stop = new AbortController();
  signal?.throwIfAborted();
  signal?.addEventListener("abort", () => stop.abort(), { signal: stop.signal });
  setTimeout(() => stop.abort(), PATIENCE);
  const response = await fetch(url, { headers, signal: stop.signal });
  if (response.status === 429 || response.status >= 500) throw new Error(`${url} answers ${response.status}`);
  return response;
}

// Static files are, except on a developer's server.
const isLasting = (response) => response.headers.get("Cache-Control")?.includes("immutable");

// Nothing is replaced until all has come, so a signal that is lost halfway leaves the old copy whole.
async function copy(address, name, { id, signal, isNewRelease } = {}) {
  const cache = await caches.open(name);
  const page = new URL(address, location);
  const found = new Map();
  const old = await cache.keys(); // A page may add later replies meanwhile.
  async function take(url) {
    if (found.has(url.href) || url.origin !== location.origin) return;
    found.set(url.href, null);
    const had = await cache.match(url);
    const stands = had && (isLasting(had) || (url.searchParams.has("v") && !isNewRelease));
    const response = stands ? had : await ask(url, signal, url === page ? { "Mano-Copy": "yes" } : {});
    const type = response.headers.get("Content-Type") ?? "";
    const allowed = !id || isStatic(url) || type.startsWith("image/") || response.headers.get("Mano-Keep") === `${id}`;
    if (response.status !== 200 || !allowed) {
      if (url === page || isStatic(url)) throw new Error(`${url} cannot be kept`);
      return void found.delete(url.href);
    }
    const body = await response.blob();
    if (!stands) found.set(url.href, new Response(body, response));
    const needs = NEEDS[type.match(/html|javascript|css/)];
    const named = needs ? [...(await body.text()).matchAll(needs)] : [];
    await Promise.all(named.map(([, address]) => take(new URL(address.replaceAll("&amp;", "&"), url))));
  }
  await take(page);
  for (const [url, response] of [...found].reverse()) if (response) await cache.put(url, response);
  for (const request of old) if (!found.has(request.url)) await cache.delete(request);
}

async function shelve(person, characters) {
  const wanted = characters.length ? [AWAY, SHELF, ...characters.map(cacheOf)] : [AWAY];
  if (characters.length) await (await caches.open(SHELF)).put(SHELF, new Response(JSON.stringify({ person, characters })));
  for (const name of await caches.keys()) if (!wanted.includes(name)) await caches.delete(name);
}

// Drops what the server no longer allows, and then renews what is behind.
async function review() {
  const { person, characters: before } = await shelf();
  if (!before.length) return;
  const { signal } = emptying;
  const query = new URLSearchParams(before.map(({ id }) => ["id", id]));
  const answer = await (await ask(`/characters/copies/?${query}`, signal)).json();
  const at = Date.now();
  const allowed = answer.people.includes(person) ? answer.characters : [];
  const kept = allowed.map(({ id }) => before.find((each) => each.id === id));
  await shelve(person, kept);
  for (const [place, character] of allowed.entries()) {
    const { id, url, version, release } = character;
    const isNewRelease = release !== kept[place].release;
    try {
      if (version !== kept[place].version) await copy(url, cacheOf(character), { id, signal, isNewRelease });
      kept[place] = { ...character, at };
      await shelve(person, kept);
    } catch {
      // The old copy stands, with its true age, and the next contact tries again.
    }
  }
}

// A lock, since the workers of two releases overlap for a moment.
const inTurn = (work) => navigator.locks.request(SHELF, work).catch(() => {});
let nextReview = null;

// However many ask while one review runs, one more serves them all.
function reviewSoon() {
  return (nextReview ??= inTurn(() => {
    nextReview = null;
    return review();
  }));
}

// `people` are the ids of whoever is now signed in, and `opened` is the character on their page.
async function arrive(people, opened) {
  // Emptying must not wait behind a copy that is being made.
  if (!people.length || !people.includes((await shelf()).person ?? people[0])) emptying.abort();
  await inTurn(async () => {
    emptying = new AbortController();
    const { person, characters } = await shelf();
    const theirs = people.includes(person) ? characters : [];
    if (theirs !== characters) await shelve(null, []);
    const first = opened && people.length ? [theirs.find(({ id }) => id === opened) ?? { id: opened }] : [];
    await shelve(people[0], [...first, ...theirs.filter(({ id }) => id !== opened)]);
  });
}
