// Plays the edits that wait over what is saved. It counts, and looks up the rest in the server's tables.
//
// A state has `counts`, the damage that is `felt`, and the `moment` of the turn. Null is not known.

import { placeIn, read, say, TICKS } from "./ticks.js";

const WORDS_ONLY = /^(notes|money|inventory\.\d+\.note)$/;

export function total(counts, names) {
  const each = names.map((name) => counts[name] ?? null);
  return each.includes(null) ? null : each.reduce((sum, count) => sum + count, 0);
}

export const damageOf = (counts) => total(counts, ["lasting", "stun"]);
export const differ = (one, other) => ["counts", "felt", "moment"].some((part) => JSON.stringify(one[part]) !== JSON.stringify(other[part]));
export const nodeOf = (tables, { felt, moment }) => (felt === null ? null : tables.nodes[`${placeIn(tables.bands, felt)} ${moment}`]);

export function stepOf(tables, state, press) {
  return tables.steps[nodeOf(tables, state)?.steps[tables.presses.indexOf(press)]];
}

function amountOf({ amount }, typed = "") {
  if (!amount) return TICKS;
  const number = typed.trim() ? read(typed) : amount.empty;
  return number > 0 && number % amount.step === 0 ? number : null;
}

// Gives the new counts or a refusal, or nothing if it cannot tell.
function count(tables, counts, move, values) {
  if (move.sets) {
    const same = Object.entries(move.sets).every(([name, number]) => counts[name] === number);
    return same ? { refusal: say(move.refusal, 0) } : { counts: { ...counts, ...move.sets } };
  }
  const [amount, had] = [amountOf(move, values.amount), total(counts, move.counts)];
  if (amount === null || had === null || had + move.by * amount > tables.most) return null;
  if (move.refusal && (move.in_full ? amount > had : !had)) return { refusal: say(move.refusal, had) };
  const name = move.counts.find((each) => counts[each]) ?? move.counts[0];
  return { counts: { ...counts, [name]: Math.max(0, counts[name] + move.by * amount) } };
}

export function follow(state, step) {
  const counts = { ...state.counts, ...step.sets };
  for (const [name, more] of Object.entries(step.adds ?? {})) {
    if (counts[name] !== null) counts[name] = Math.max(0, counts[name] + more);
  }
  const felt = step.feels ? damageOf(counts) : state.felt;
  return { state: { counts, felt, moment: step.to }, partly: step.partly, shifts: step.shifts };
}

function typed(tables, state, { field, value, step }) {
  if (WORDS_ONLY.test(field)) return { state };
  const had = state.counts[field];
  const number = step ? had + (step === "up" ? TICKS : -TICKS) : read(value ?? "");
  if (!had || !(number > 0) || number % TICKS || number > tables.most) return null;
  return { state: { ...state, counts: { ...state.counts, [field]: number } } };
}

// Gives the new state or a refusal, or nothing if it cannot tell. A press that is only `partly`
// followed does more than the state shows, and one that `shifts` may change what is added to a roll.
export function outcome(tables, state, values) {
  if (values.field) return typed(tables, state, values);
  if (values.act === "check") return { state };
  let press = `${values.act} ${values.value ?? ""}`;
  if (values.act === "turn") {
    const [verb, number] = values.value.split(" ");
    if (number * TICKS !== state.counts.turn) return null;
    press = `turn ${verb}`;
  }
  const move = tables.moves[press];
  const name = move?.step ?? press;
  const step = stepOf(tables, state, name);
  if (step?.refusal) return step;
  const counted = move ? count(tables, state.counts, move, values) : state;
  if (!counted || counted.refusal) return counted;
  const next = { ...state, counts: counted.counts };
  if (step) return follow(next, step);
  if (tables.presses.includes(name)) return { state: { ...next, felt: null, moment: null }, partly: true };
  return move ? { state: next } : null;
}

// `unsure` has the edits of which the state does not show everything.
export function replay(tables, saved, edits) {
  let now = { state: saved, unsure: [], shifted: false };
  let [done, undone] = [[], []]; // how things stood before each press, and before each undo
  const beyond = (edit) => ({ state: now.state, unsure: [...now.unsure, edit], shifted: true });
  for (const edit of edits) {
    const { act, value } = edit.values;
    if (act === "undo" || act === "redo") {
      const [from, to] = act === "undo" ? [done, undone] : [undone, done];
      if (from.length) to.push(now);
      now = from.pop() ?? beyond(edit);
      continue;
    }
    const { state = now.state, refusal, partly, shifts } = outcome(tables, now.state, edit.values) ?? { partly: true, shifts: true };
    // Undo takes back a whole run of typing, and asks first behind a press that changed nothing.
    const isUndone = (act || value === undefined) && (partly || differ(state, now.state));
    [done, undone] = [isUndone ? [...done, now] : [], []];
    const isSure = !partly && !(refusal && now.unsure.length);
    now = { state, unsure: isSure ? now.unsure : [...now.unsure, edit], shifted: now.shifted || Boolean(shifts) };
  }
  return now;
}
