// The tray at the foot of every page: edits that wait, questions about them, and those refused.

import { ago } from "../web/site.js";
import "./courier.js";
import { rest } from "./fresh.js";
import { announce, dismiss, everyOutbox, isTyped, refused } from "./outbox.js";

const tray = document.getElementById("trouble");
const dialog = document.getElementById("waiting");
const part = (id) => document.getElementById(id);
const { live: here, whenAway } = document.querySelector("[data-live]")?.dataset ?? {};
const drawn = new Map();

const waiting = () => everyOutbox().flatMap((outbox) => outbox.edits.filter(({ values }) => !values.discarded).map((edit) => [outbox, edit]));
const unplaced = () => refused.filter(({ placed }) => !placed); // A list shows the others in their cells.
const asking = () => everyOutbox().find(({ question }) => question);
const troubled = () => everyOutbox().find(({ trouble, url, edits }) => trouble && (url === here || edits.length));

export const wordsOf = ({ words, values }) => words ?? Object.values(values).join(" ");

// All that was typed for an edit, if its words leave some out.
function textOf(edit) {
  const text = isTyped(edit) ? edit.values.value : "";
  return wordsOf(edit).includes(text) || text.length <= 60 ? "" : text;
}

export function say(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

function troubleWords({ trouble, advice, heard }) {
  const { length } = waiting();
  const edits = length ? `${length} ${length === 1 ? "edit waits" : "edits wait"} in this browser.` : "";
  if (trouble === "ended") return `This page is no longer open to you: it was deleted, you were signed out, or your access has ended. ${edits}`;
  if (trouble === "full") return `The server’s disk is full. Tell whoever runs this site. ${edits}`;
  if (trouble === "busy") return `${advice ?? "The server is busy."} ${edits}`;
  return ["The server cannot be reached.", whenAway, heard && `This page is from ${ago(heard)}.`, edits].filter(Boolean).join(" ");
}

// What an edit is and where it was made, with its whole text if its words leave some out.
export function lineOf(edit, { whole = true } = {}) {
  const line = part("waiting-line").content.firstElementChild.cloneNode(true);
  const [link, text] = [line.querySelector("a"), line.querySelector(".prose")];
  line.querySelector(".title").textContent = textOf(edit) ? wordsOf(edit).split(": …")[0] : wordsOf(edit);
  line.querySelector(".reason").textContent = edit.reason ?? "";
  Object.assign(link, { href: edit.url, textContent: edit.name ?? "Its page", hidden: edit.url === here });
  text.textContent = textOf(edit);
  text.hidden = !whole || !text.textContent;
  return line;
}

// A list is left alone while it is the same, since its text may be being copied.
function fill(list, edits, draw) {
  const ids = edits.map(({ id }) => id).join();
  if (drawn.get(list) !== ids) list.replaceChildren(...edits.map(draw));
  drawn.set(list, ids);
}

function discard(pairs) {
  for (const [outbox, edit] of pairs) outbox.discard(edit);
  announce("outbox:answered", pairs.map(([, edit]) => edit));
  announce("live:status");
}

function list() {
  const pairs = waiting();
  if (!pairs.length) dialog.close();
  fill(dialog.querySelector("ul"), pairs.map(([, edit]) => edit), (edit, place) => {
    const line = lineOf(edit);
    const button = line.querySelector("button");
    button.hidden = false;
    button.setAttribute("aria-label", `Discard ${wordsOf(edit)}`);
    button.addEventListener("click", () => discard([pairs[place]]));
    if (dialog.open) rest(button);
    return line;
  });
}

function ask(outbox) {
  part("question").hidden = !outbox;
  if (!outbox) return;
  const { words, saved, yours, yes, link, link_words } = outbox.question;
  const [edit] = outbox.edits;
  const choice = Boolean(saved || yours);
  fill(part("question-edit"), [edit], (each) => lineOf(each, { whole: !choice }));
  part("question-edit").querySelector(".title").hidden = choice;
  if (drawn.get(part("question")) !== outbox.question) part("question").querySelectorAll(".actions button").forEach(rest);
  drawn.set(part("question"), outbox.question);
  say(part("question-words"), choice ? `${words} Which do you want?` : `This was not done yet. ${words}`);
  part("versions").hidden = !choice;
  say(part("version-saved"), saved);
  say(part("version-yours"), yours);
  say(part("agree"), choice ? "Use what I typed" : (yes ?? "Do it anyway"));
  Object.assign(part("question-link"), { href: link ?? "", textContent: link_words ?? "", hidden: !link });
  say(part("decline"), choice ? "Keep what is saved" : "Leave it");
}

function draw() {
  const [trouble, question] = [troubled(), asking()];
  say(part("trouble-words"), trouble ? troubleWords(trouble).trim() : "");
  part("see-waiting").hidden = !trouble || !waiting().length;
  part("reload").hidden = trouble?.trouble !== "ended";
  ask(question);
  const listed = unplaced();
  part("refused").hidden = !listed.length;
  fill(part("refused").querySelector("ul"), listed, (edit) => lineOf(edit));
  const state = trouble?.trouble ?? (question || listed.length || part("form-waits").textContent ? "asking" : "");
  if (tray.dataset.state !== state) tray.dataset.state = state;
  if (dialog.open) list();
}

document.addEventListener("live:status", draw);

document.addEventListener("click", ({ target: { id } }) => {
  if (id === "reload") location.reload();
  if (id === "discard") discard(waiting());
  if (id === "decline") discard([[asking(), asking().edits[0]]]);
  if (id === "keep-waiting") dialog.close();
  if (id === "agree") {
    asking().agree();
    announce("outbox:answered", []);
    draw();
  }
  if (id === "dismiss-refused") {
    unplaced().forEach(dismiss);
    draw();
  }
  if (id === "see-waiting") {
    list();
    dialog.showModal();
  }
});
