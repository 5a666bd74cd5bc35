// Shows what the edits that wait will lead to. The server's replies build on the page as the server
// left it, so all of this is taken off again before each.

import { outbox } from "../../live/link.js";
import { isAway } from "../../live/outbox.js";
import { steadily } from "../../live/steady.js";
import { wordsOf } from "../../live/tray.js";
import { isTypingIn } from "../../live/typing.js";
import { damageOf, differ, follow, nodeOf, outcome, stepOf, total } from "./replay.js";
import { standing } from "./tables.js";
import { lookUp, say, show, TICKS } from "./ticks.js";

const TEXT = "";
const MOST_NAMED = 3;
const CONDITION = "#o-state .state, #o-limits-penalty, #o-now dd > :not(#o-now-load, #o-now-speed)";
const originals = new Map(); // by element, what each attribute or its text was
let painted = null; // for which edits

function get(element, attribute) {
  if (attribute !== TEXT) return element.getAttribute(attribute);
  return element.matches("input") ? element.value : element.textContent;
}

function set(element, attribute, value) {
  if (get(element, attribute) === value) return;
  if (attribute === TEXT) element[element.matches("input") ? "value" : "textContent"] = value;
  else if (value === null) element.removeAttribute(attribute);
  else element.setAttribute(attribute, value);
}

// `value` may be a function of what is there.
function put(place, value, attribute = TEXT) {
  for (const element of place ? document.querySelectorAll(place) : []) {
    if (isTypingIn(element)) continue;
    const was = get(element, attribute);
    const now = typeof value === "function" ? value(was, element) : value;
    if (now === was) continue;
    originals.set(element, { [attribute]: was, ...originals.get(element) });
    set(element, attribute, now);
  }
}

const blur = (place) => put(place, "", "data-unknown");
const putAll = (texts) => Object.entries(texts).forEach(([place, text]) => put(place, text));

function wipe() {
  for (const [element, attributes] of originals) {
    if (isTypingIn(element)) continue;
    for (const [attribute, was] of Object.entries(attributes)) set(element, attribute, element.dataset.saved ?? was);
  }
  originals.clear();
  painted = null;
}

function tallies({ tables, saved, state }) {
  for (const { counts, place, words, attribute, among, blurs } of tables.tallies) {
    const [was, now] = [total(saved.counts, counts), total(state.counts, counts)];
    if (was === now) continue;
    const replaced = (text) => text.split(/(, | · )/).map((fact) => (fact === say(words, was) ? say(words, now) : fact)).join("");
    put(place, among ? replaced : say(words, now), attribute);
    blur(blurs);
  }
}

function track({ tables, state: { counts } }) {
  const width = (damage) => `${Math.min(100, (100 * damage) / TICKS / tables.track).toFixed(2)}%`;
  if (damageOf(counts) === null) return;
  put("#o-track .lasting", width(counts.lasting), "width");
  put("#o-track .all", width(damageOf(counts)), "width");
}

function condition({ tables, state }) {
  const [band, now] = [lookUp(tables.bands, state.felt), lookUp(tables.penalties, state.felt)];
  if (band) {
    putAll(band.texts);
    put("#o-state .state", `tag state ${band.state}`, "class");
  } else blur(CONDITION);
  if (now?.penalty) put("#o-limits-penalty", now.penalty);
  else blur("#o-limits-penalty");
  const recovered = damageOf(follow(state, tables.recovery).state.counts);
  const then = now && damageOf(state.counts) !== state.felt && lookUp(tables.penalties, recovered);
  put("#o-outlook", then && then.coming !== now.coming ? then.coming : "");
}

function turn({ tables, state }) {
  const node = nodeOf(tables, state);
  if (!node) return blur("#o-left");
  putAll(node.texts);
  put("#turn", `${node.verb} ${show(state.counts.turn)}`, "value");
  const ended = outcome(tables, state, { act: "rest" })?.state;
  if (ended) put("#o-ending button, #o-ending:empty + button", differ(ended, state) ? null : "", "hidden");
  put(".tiles [data-act]", (was, { dataset, value }) => {
    const step = stepOf(tables, state, `${dataset.act} ${value}`);
    return step ? (step.refusal ? "barred" : null) : was;
  }, "class");
}

function caution({ unsure }) {
  if (!unsure.length || !isAway()) return;
  const names = [...new Set(unsure.map(wordsOf))];
  const more = names.length > MOST_NAMED ? ", and more" : "";
  put("#uncounted", `Not counted in full until the server is back: ${names.slice(0, MOST_NAMED).join("; ")}${more}.`);
}

function paint() {
  wipe();
  const stands = outbox.edits.length && standing();
  if (!stands) return;
  const { saved, state } = stands;
  tallies(stands);
  caution(stands);
  const bearing = ({ counts, felt, moment }) => `${counts.lasting} ${counts.stun} ${counts.turn} ${felt} ${moment}`;
  if (bearing(state) === bearing(saved)) return;
  track(stands);
  condition(stands);
  turn(stands);
}

function paintIfBehind() {
  const wanted = `${isAway()} ${outbox.trouble} ${Boolean(outbox.question)} ${outbox.edits.map(({ id }) => id)}`;
  // Painting the same again would have it read out again.
  if (wanted !== painted && (outbox.edits.length || originals.size)) steadily(paint);
  painted = wanted;
}

// After the other listeners, which give fields their values.
export const repaint = () => queueMicrotask(paintIfBehind);

document.addEventListener("htmx:beforeSwap", ({ target }) => target.id === "live-reply" && wipe());
for (const name of ["live:status", "live:away", "outbox:answered"]) document.addEventListener(name, repaint);
document.addEventListener("ahead:ready", () => {
  painted = null;
  repaint();
});
