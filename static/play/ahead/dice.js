// Throws the dice of a lone roll. They go to the server with the press, so it never rolls others.

import { outbox } from "../../live/link.js";
import { isAway } from "../../live/outbox.js";
import { wordsOf } from "../../live/tray.js";
import { total } from "./replay.js";
import { standing } from "./tables.js";
import { filled, lookUp, read, say, show, TICKS } from "./ticks.js";

const FACES = 6;
const FAIR_BELOW = 256 - (256 % FACES); // The bytes above would favor the low faces.

export function throwDie() {
  const [byte] = crypto.getRandomValues(new Uint8Array(1));
  return byte < FAIR_BELOW ? (byte % FACES) + 1 : throwDie();
}

const escaped = (text) => `${text}`.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

// A line whose blank stays empty is left out.
function drawn(markup, fillings) {
  const holder = document.createElement("template");
  const safe = Object.entries(fillings).map(([name, text]) => [name, escaped(text)]);
  holder.innerHTML = filled(markup, Object.fromEntries(safe));
  for (const empty of holder.content.querySelectorAll(".help:empty, td:empty.number")) empty.closest("p, tr").remove();
  return holder.content;
}

function oneSided({ dialog, faces, supply }, die, { tables, state: { counts } }) {
  const shots = supply && total(counts, supply.counts);
  const left = shots || shots === 0 ? say(supply.words, Math.max(0, shots - TICKS)) : "";
  const content = drawn(dialog, { ...faces[die - 1], obstacle: supply?.obstacle ?? "", supply: left });
  if (shots !== 0) content.querySelector(".callout").remove();
  for (const uses of content.querySelectorAll("[data-uses]")) {
    const count = counts[`uses.${uses.dataset.uses}`];
    if (count !== undefined) uses.textContent = say(tables.uses_left, count);
    if (count === 0) uses.closest("p").querySelector("button")?.remove();
  }
  return content;
}

// Both sides of a check before their dice, or nothing if what was typed is for the server to read.
export function sidesOf(checks, { value, difficulty, theirs = "", helped = 0, hindered = 0 }) {
  const own = checks?.each[value];
  if (!own) return null;
  const other = own.against ?? checks.against[difficulty];
  const number = other.typed && theirs.trim() ? read(theirs) : other.number;
  if (own.number === null || number === null || (other.typed && number % TICKS && !checks.fractions)) return null;
  const sides = [{ ...own, favor: helped * TICKS }, { ...other, number, favor: hindered * TICKS }];
  return sides.map((side) => ({ ...side, sum: side.number + side.favor }));
}

function twoSided(checks, values, thrown) {
  const sides = sidesOf(checks, values);
  const dice = [values.die, values.their_die].map((typed, place) => (typed?.trim() ? Number(typed) : thrown[place]));
  if (!sides || !dice.every((die) => Number.isInteger(die) && die >= 1 && die <= FACES)) return null;
  const totals = sides.map(({ sum }, place) => sum + dice[place] * TICKS);
  const fillings = { title: `${sides[0].name}, ${sides[1].name}`, note: sides[0].note };
  for (const [place, whose] of ["", "their"].entries()) {
    const { label, number, favor } = sides[place];
    const side = { label, base: show(number), favor: favor ? show(favor) : "", die: dice[place], total: show(totals[place]) };
    for (const [name, text] of Object.entries(side)) fillings[whose + name] = text;
  }
  return drawn(lookUp(checks.results, totals[0] - totals[1]).dialog, fillings);
}

// The dice alone, for a roll that the tables do not have.
function bare({ words, values }, thrown) {
  const content = document.getElementById("bare-roll").content.cloneNode(true);
  content.querySelector("h2").textContent = words;
  if (!("difficulty" in values)) content.querySelector(".other").remove();
  for (const [place, die] of content.querySelectorAll(".die").entries()) {
    die.dataset.face = [values.die, values.their_die][place] || thrown[place];
    die.setAttribute("aria-label", `A die showing ${die.dataset.face}`);
  }
  return content;
}

// What a roll that still waits comes to, as things stood before it.
export function dialogOf(edit) {
  const { values } = edit;
  const thrown = values.thrown.split(" ").map(Number);
  const stands = standing(outbox.edits.slice(0, outbox.edits.indexOf(edit)));
  const { rolls, checks } = stands?.current ? stands.tables : {};
  const roll = rolls?.[`${values.act} ${values.value}`];
  const content = roll ? oneSided(roll, thrown[0], stands) : twoSided(checks, values, thrown);
  if (!content) return isAway() ? bare(edit, thrown) : null;
  if (stands.shifted) {
    const caution = Object.assign(document.createElement("p"), { className: "callout lacking" });
    caution.textContent = `The die stands, but what is added to it leaves out: ${wordsOf(stands.unsure.at(-1))}.`;
    content.querySelector(".outcome").after(caution);
  }
  return content;
}
