// The person's edits that the server has not yet acknowledged, by the page that they were made on.
// Each is kept in the browser's storage under its own key, so that they survive a reload and tabs
// cannot overwrite each other's.

// crypto.randomUUID does not exist on plain HTTP.
const tab = crypto.getRandomValues(new Uint32Array(2)).join("x");
let counter = 0;

export const newId = () => `${tab}-${++counter}`;
export const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

// The one answer to whether the server can be reached. A page that was opened without it begins so.
export const isAway = () => "away" in document.documentElement.dataset;

export function setAway(away) {
  if (away === isAway()) return;
  document.documentElement.toggleAttribute("data-away", away);
  announce("live:away", { away });
}

// A server whose disk is full is there, and says so itself.
export const askIfThere = (patience = 15_000) =>
  fetch("/health", { method: "HEAD", signal: AbortSignal.timeout(patience) }).then(({ ok, status }) => ok || status === 507, () => false);

// The user's id comes first, then those that they had as a visitor.
const { users: ids = "", cookie } = document.body.dataset;
const users = ids.split(" ");
const outboxes = new Map();

export const storage = { durable: true };
export const refused = []; // edits that no live page has shown, each with its `reason`

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    storage.durable = false; // Storage is full or forbidden; leaving the page now asks first.
  }
}

const keyOf = ({ user, url, id }) => `mano ${user} ${url} ${id}`;
const keep = (edit) => withStorage((kept) => kept.setItem(keyOf(edit), JSON.stringify(edit)));
const forget = (edit) => withStorage((kept) => kept.removeItem(keyOf(edit)));
export const isTyped = ({ values }) => "field" in values && "value" in values;

class Outbox {
  edits = [];
  question = null; // about the first edit; all wait for its answer
  // "away" while the server does not answer, "full" while it cannot save, "busy" while it asks for
  // patience, and "ended" while it turns this page away.
  trouble = null;
  advice = null; // the server's own words, when it is busy
  heard = null; // when its page was last known to be up to date
  lastRun = null; // of the latest edit to be sent

  constructor(url) {
    this.url = url;
  }

  add(edit) {
    const last = this.edits.at(-1);
    edit = { ...edit, user: users[0], url: this.url, order: Math.max(Date.now(), (last?.order ?? 0) + 1) };
    // Another tab's edits that this page shows are no news to its user, though they land later.
    edit.saw = Object.values(Object.fromEntries(this.edits.filter(({ shown }) => shown).map(({ id }) => [id.split("-")[0], id]))).join(" ");
    edit.partlySent = edit.run === this.lastRun;
    // While an edit waits, its field does not show what others have saved there.
    if (edit.values.field) edit.base = Math.min(edit.base, ...this.to(edit.values.field).map(({ base }) => base));
    // Within a run of typing, a newer value takes the place of one that has not left yet.
    if (last && !last.sent && last.run === edit.run) {
      edit.due = Math.min(last.due, edit.due);
      this.remove(last);
    }
    this.edits.push(edit);
    keep(edit);
    this.#skipRetyped();
  }

  remove(edit) {
    this.#drop(edit);
    forget(edit);
  }

  // It stays in storage until it is dismissed, so that the next page shows it too.
  refuse(edit, reason) {
    this.#drop(edit);
    refused.push({ ...edit, reason });
    if (!document.hidden) keep({ ...edit, told: true });
  }

  // The server takes back the key presses that it has had of a discarded value.
  discard(edit) {
    this.remove(edit);
    const { run, base, name, values: { field } } = edit;
    if (!edit.partlySent || !isTyped(edit) || this.edits.some((other) => other.run === run)) return;
    this.add({ id: newId(), run, base, name, due: 0, values: { field, discarded: "yes" } });
  }

  // Records the server's answer to the first edit.
  settle(edit, { question, error, revision }, isShownHere) {
    this.trouble = null;
    if (!this.edits.includes(edit)) return;
    if (question) {
      this.question = question;
      return this.#skipRetyped();
    }
    if (error && !isShownHere && !edit.values.discarded) return this.refuse(edit, error);
    this.remove(edit);
    if (!edit.sure || !edit.values.field) return;
    for (const later of this.to(edit.values.field)) later.base = revision; // One yes serves them all.
  }

  agree() {
    const [edit] = this.edits;
    edit.sure = `${edit.sure ?? ""} ${this.question.key}`;
    keep(edit);
    this.question = null;
  }

  to(field) {
    return this.edits.filter(({ values }) => values.field === field);
  }

  holds(field) {
    return this.to(field).some(isTyped);
  }

  #drop(edit) {
    if (edit === this.edits[0]) this.question = null;
    this.edits = this.edits.filter((other) => other !== edit);
  }

  // A question about a field is put with the last that was typed in it.
  #skipRetyped() {
    if (!this.question) return;
    const isRetyped = ([one, next]) => next && isTyped(one) && isTyped(next) && one.values.field === next.values.field;
    while (isRetyped(this.edits)) this.remove(this.edits[0]);
  }
}

export function outboxOf(url) {
  if (!outboxes.has(url)) outboxes.set(url, new Outbox(url));
  return outboxes.get(url);
}

export const everyOutbox = () => [...outboxes.values()];

export function dismiss(edit) {
  refused.splice(refused.indexOf(edit), 1);
  forget(edit);
}

export function postable({ id, run, base, order, sure = "", saw = "", values }) {
  return { ...values, id, run, base, sure, saw, waited: Math.round((Date.now() - order) / 1000) };
}

export function csrfToken() {
  const pair = document.cookie.split("; ").find((each) => each.startsWith(`${cookie}=`));
  return pair?.slice(cookie.length + 1) ?? "";
}

// Takes on what other tabs have left, open or closed. The server applies an edit once, whoever sends it.
export function gather({ shown = false } = {}) {
  const known = new Set([...everyOutbox().flatMap(({ edits }) => edits), ...refused].map(keyOf));
  withStorage((kept) => {
    const found = Object.keys(kept).filter((key) => !known.has(key)).flatMap((key) => {
      const [app, user, url] = key.split(" ");
      return app === "mano" && users.includes(user) ? [{ ...JSON.parse(kept[key]), user, url }] : [];
    });
    for (const edit of found.sort((one, other) => one.order - other.order)) {
      outboxOf(edit.url).edits.push({ ...edit, sent: true, late: true, shown, due: 0 });
    }
  });
}

// Another tab has seen an edit through, or its user has answered there.
addEventListener("storage", ({ key, newValue }) => {
  if (newValue) return;
  const place = refused.findIndex((edit) => keyOf(edit) === key);
  if (place >= 0) refused.splice(place, 1);
  for (const outbox of everyOutbox()) {
    const gone = outbox.edits.filter((edit) => keyOf(edit) === key && (edit.late || outbox.question || outbox.trouble));
    gone.forEach((edit) => outbox.remove(edit));
    if (gone.length) announce("outbox:answered", gone);
  }
  announce("live:status");
});

gather({ shown: true });
