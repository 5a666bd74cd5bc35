// The service worker's store. A copy is a page with all that it loads, in a cache of its own, so a
// page never meets another release's scripts. The shelf lists the characters, and whose they are.

const AWAY = "/offline/";
const SHELF = "/offline/shelf";
const PATIENCE = 60_000;
const MARKUP = /(?:data-keep|<(?:img|script)[^>]* src|<link rel="(?:stylesheet|icon)" href)="([^"]+)"|url\(["']?(\/[^"')]+)/g;
const NEEDS = { html: MARKUP, javascript: /(?:from |import[ (])"(\.[^"]+)"/g, css: /url\(["']?(?!data:)([^"')]+)/g };

const isStatic = (url) => url.pathname.startsWith("/static/");
const cacheOf = ({ id }) => `character ${id}`;
const shelf = async () => (await caches.match(SHELF))?.json() ?? { characters: [] };
let emptying = new AbortController();

async function ask(url, headers) {
  const stop = new AbortController();
  const { signal } = emptying;
  signal.throwIfAborted();
  signal.addEventListener("abort", () => stop.abort(), { signal: stop.signal });
  setTimeout(() => stop.abort(), PATIENCE);
  const response = await fetch(url, { headers, signal: stop.signal });
  if (response.status === 429 || response.status >= 500) throw new Error(`${url} answers ${response.status}`);
  return response;
}

// Nothing is replaced until all has come, so a signal that is lost halfway leaves the old copy whole.
async function copy(address, name, id) {
  const cache = await caches.open(name);
  const page = new URL(address, location);
  const found = new Map();
  async function take(url) {
    if (found.has(url.href) || url.origin !== location.origin) return;
    found.set(url.href, null);
    const had = await cache.match(url);
    const stands = had && (url.searchParams.has("v") || isLasting(had));
    const response = stands ? had : await ask(url, url === page ? { "Mano-Copy": "yes" } : {});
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
    await Promise.all(named.map(([, one, other]) => take(new URL((one ?? other).replaceAll("&amp;", "&"), url))));
  }
  await take(page);
  for (const [url, response] of [...found].reverse()) if (response) await cache.put(url, response);
  for (const request of await cache.keys()) if (!found.has(request.url)) await cache.delete(request);
}

// Static files are, except on a developer's server.
const isLasting = (response) => response.headers.get("Cache-Control")?.includes("immutable");

async function shelve(person, characters) {
  const wanted = characters.length ? [AWAY, SHELF, ...characters.map(cacheOf)] : [AWAY];
  if (characters.length) await (await caches.open(SHELF)).put(SHELF, new Response(JSON.stringify({ person, characters })));
  for (const name of await caches.keys()) if (!wanted.includes(name)) await caches.delete(name);
}

// Drops what the server no longer allows, and then renews what is behind.
async function review() {
  const { person, characters: before } = await shelf();
  if (!before.length) return;
  const answer = await (await ask(`/characters/copies/?${before.map(({ id }) => `id=${id}`).join("&")}`)).json();
  const allowed = answer.people.includes(person) ? answer.characters : [];
  const kept = allowed.map(({ id }) => before.find((each) => each.id === id));
  await shelve(person, kept);
  for (const [place, character] of allowed.entries()) {
    const at = Date.now();
    try {
      if (character.version !== kept[place].version) await copy(character.url, cacheOf(character), character.id);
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

const reviewSoon = () => (nextReview ??= inTurn(() => ((nextReview = null), review())));

// `people` are the ids of whoever is now signed in, and `opened` is the character on their page.
async function arrive(people, opened) {
  if (!people.includes((await shelf()).person)) emptying.abort();
  await inTurn(async () => {
    emptying = new AbortController();
    const { person, characters } = await shelf();
    const theirs = people.includes(person) ? characters : [];
    if (theirs !== characters) await shelve(null, []);
    const first = opened && people.length ? [theirs.find(({ id }) => id === opened) ?? { id: opened }] : [];
    await shelve(people[0], [...first, ...theirs.filter(({ id }) => id !== opened)]);
  });
}
