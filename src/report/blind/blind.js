// Deals clips in a random order, collects a rating of each, and then tells the rater how they did.

import { create, element } from "../templates/page.js";
import { drawClip } from "./clip.js";
import { Sheet } from "./sheet.js";

/** @import { Level } from "./clip.js" */
/** @import { Answer } from "./sheet.js" */
/** @typedef {"player" | "agent" | "bot"} Source */
/** @typedef {{ source: Source, match: number, span: [number, number], frames: number[][] }} Film */

const RATINGS = ["Human", "Probably human", "Don't know", "Probably artificial", "Artificial"];
const UNSURE = 2;
/** @type {[Source, string][]} */
const SOURCES = [["player", "The player"], ["agent", "The agent"], ["bot", "The waypoint bot"]];

/** @type {Level & { player: string, seed: string, shown: number, films: Film[] }} */
const data = JSON.parse(element("data", HTMLScriptElement).text);
const fingerprint = element("test", HTMLElement).dataset.fingerprint ?? "";
const form = element("answer", HTMLFormElement);
const comment = element("comment", HTMLInputElement);
const next = element("next", HTMLButtonElement);
const choices = RATINGS.map(() => create("input", { type: "radio", name: "rating" }));

let sheet = new Sheet(fingerprint);
/** The pending animation frame, while a clip plays. */
let animation = 0;

/**
 * @template T
 * @param {T[]} items
 */
function shuffled(items) {
  return items.map((item) => ({ item, key: Math.random() })).sort((a, b) => a.key - b.key).map(({ item }) => item);
}

/** The clips of a new round: some of each source, and none whose source the rater has been told. */
function deal() {
  const unseen = [...data.films.keys()].filter((clip) => !sheet.answers.some((answer) => answer.clip === clip));
  const draws = SOURCES.map(([source]) => shuffled(unseen.filter((clip) => data.films[clip].source === source)));
  return shuffled(draws.flatMap((draw) => draw.slice(0, data.shown)));
}

function startRound() {
  const round = (sheet.answers.at(-1)?.round ?? 0) + 1;
  if (round === 1) sheet.experience = Number(element("experience", HTMLSelectElement).value);
  sheet.answers.push(...deal().map((clip) => ({ clip, round, comment: "" })));
  sheet.keep();
  show();
}

/** Shows the part of the page that the sheet has got to. */
function show() {
  const { current, done } = sheet;
  element("intro", HTMLElement).hidden = sheet.answers.length > 0;
  element("test", HTMLElement).hidden = !current;
  element("result", HTMLElement).hidden = Boolean(current) || !done;
  cancelAnimationFrame(animation);
  if (current) showClip(current);
  else if (done) showResult();
}

/** @param {Answer} answer */
function showClip(answer) {
  const count = element("count", HTMLElement);
  count.textContent = `Clip ${sheet.done + 1} of ${sheet.answers.length}`;
  count.focus();
  for (const [rating, choice] of choices.entries()) choice.checked = rating === answer.rating;
  comment.value = answer.comment;
  next.disabled = answer.rating === undefined;
  const startedAt = performance.now();
  const animate = (/** @type {number} */ now) => {
    drawClip(element("stage", HTMLCanvasElement), data, data.films[answer.clip].frames, Math.max(0, now - startedAt) / 1000);
    animation = requestAnimationFrame(animate);
  };
  animate(startedAt);
}

/** Notes the rating and the reason. Neither moves on, so that a repeated click or key cannot rate an unseen clip. */
function note() {
  if (!sheet.current) return;
  const rating = choices.findIndex((choice) => choice.checked);
  Object.assign(sheet.current, { rating: rating < 0 ? undefined : rating, comment: comment.value });
  sheet.keep();
  next.disabled = rating < 0;
}

/** The final answers, each with its clip. */
function rated() {
  return sheet.answers.slice(0, sheet.done).map(({ rating = UNSURE, ...answer }) => {
    const { source, match, span: [from, to] } = data.films[answer.clip];
    return { ...answer, source, match, from, to, rating };
  });
}

/**
 * @param {string} id
 * @param {(string | number)[][]} rows Text is set to the left and numbers to the right.
 */
function fill(id, rows) {
  const body = element(id, HTMLTableSectionElement);
  body.replaceChildren();
  for (const cells of rows) {
    const row = body.insertRow();
    for (const value of cells) {
      Object.assign(row.insertCell(), { textContent: String(value), className: typeof value === "string" ? "text" : "" });
    }
  }
}

function showResult() {
  const answers = rated();
  const decided = answers.filter(({ rating }) => rating !== UNSURE);
  const right = decided.filter(({ source, rating }) => (source === "player") === rating < UNSURE);
  fill("totals", SOURCES.map(([source, name]) => {
    const ratings = answers.filter((answer) => answer.source === source).map(({ rating }) => rating);
    const counts = [-1, 0, 1].map((side) => ratings.filter((rating) => Math.sign(rating - UNSURE) === side).length);
    const doubt = ratings.reduce((sum, rating) => sum + rating, 0) / ratings.length / (RATINGS.length - 1);
    return [name, ...counts, Number((1 - doubt).toFixed(2))];
  }));
  const names = Object.fromEntries(SOURCES);
  fill("answers", answers.map((answer, index) => [`${index + 1}`, names[answer.source], RATINGS[answer.rating], answer.comment]));
  element("again", HTMLButtonElement).hidden = !deal().length;
  const summary = element("summary", HTMLElement);
  summary.textContent = `You were right about ${right.length} of the ${decided.length} clips that you decided on.`;
  summary.focus();
}

function save() {
  const answers = rated().map((answer) => ({ ...answer, rating: RATINGS[answer.rating] }));
  const saved = { player: data.player, seed: data.seed, test: fingerprint, experience: sheet.experience, answers };
  const href = `data:application/json,${encodeURIComponent(JSON.stringify(saved, null, 2))}`;
  create("a", { href, download: `ratings-${data.player}.json` }).click();
}

function clear() {
  if (confirm("Clear your answers? Any that you have not saved will be lost.")) sheet.clear();
  show();
}

choices.forEach((choice, rating) => element("ratings", HTMLElement).appendChild(create("label", {})).append(choice, RATINGS[rating]));
form.addEventListener("input", note);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (sheet.current?.rating === undefined) return;
  sheet.done += 1;
  sheet.keep();
  show();
});
document.addEventListener("keydown", (event) => {
  const isPlain = !event.repeat && !event.ctrlKey && !event.metaKey && !event.altKey;
  if (!isPlain || event.target === comment || !/^[1-5]$/.test(event.key)) return;
  choices[Number(event.key) - 1].click();
  choices[Number(event.key) - 1].focus();
});
// The second half of a double click lands on whatever the first half has put there.
document.addEventListener("click", (event) => {
  if (event.detail < 2 || !(event.target instanceof HTMLButtonElement)) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });
for (const [id, onclick] of Object.entries({ start: startRound, again: startRound, save, clear })) {
  element(id, HTMLButtonElement).onclick = onclick;
}
// The same test in another tab would otherwise overwrite these answers.
addEventListener("storage", (event) => {
  if (!event.key?.endsWith(fingerprint)) return;
  sheet = new Sheet(fingerprint);
  show();
});
show();
