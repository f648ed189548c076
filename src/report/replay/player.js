// Play, pause and scrub.

import { element } from "../templates/page.js";
import { forecastAt, lastBy } from "./film.js";
import { showForecast } from "./panel.js";
import { drawHeights, drawRibbon } from "./plots.js";
import { Stage } from "./stage.js";

/** @import { Actor, Case, Film, Snapshot } from "./film.js" */

/** With more players than this, as in a crowd, the replay starts by showing all of them. */
const CROWD = 12;
/** The replay opens this far through, where the tracker has had time to learn. */
const OPENING = 0.75;

/** @type {Film} */
const film = JSON.parse(element("film", HTMLScriptElement).text);
const stage = new Stage(element("stage", HTMLCanvasElement), film);
const play = element("play", HTMLButtonElement);
const scrub = element("scrub", HTMLInputElement);
const [actorMenu, zoom, speed] = ["actor", "zoom", "speed"].map((id) => element(id, HTMLSelectElement));
const leave = element("leave", HTMLButtonElement);
const players = film.actors.filter((actor) => actor.forecasts.length);

let time = film.start;
/** The pending animation frame, while playing. */
let frame = 0;
/** @type {{ actor?: Actor, forecast?: Snapshot } | undefined} What the panel shows. */
let shown;
/** @type {Case | undefined} The case that is pointed at in the panel. */
let picked;
/** @type {{ visited: Case, from: { time: number, choice: string } } | undefined} */
let visit;

/** The chosen player, or none for everyone. A visit may be to somebody who has no forecasts, and is not on the menu. */
const chosen = () => (actorMenu.value ? players[Number(actorMenu.value)] : visit?.visited.actor);
const watched = () => players.filter((actor) => actor === (chosen() ?? actor));
const isOn = (/** @type {string} */ layer) => element(`show-${layer}`, HTMLInputElement).checked;

/** @param {number} milliseconds */
function clock(milliseconds) {
  const tenths = Math.floor(Math.abs(milliseconds) / 100);
  return `${milliseconds < 0 ? "-" : ""}${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

/** @param {number} to */
function seek(to) {
  time = Math.min(film.end, Math.max(film.start, to));
  scrub.valueAsNumber = Math.round(time);
  scrub.ariaValueText = clock(time);
  element("clock", HTMLOutputElement).value = `${clock(time)} / ${clock(film.end)}`;
  // Among everyone, the panel stays with one player for as long as they have a forecast.
  const subject = chosen() ?? [shown?.actor, ...players].find((actor) => actor && forecastAt(film, actor, time));
  const forecast = subject && forecastAt(film, subject, time);
  if (!shown || forecast !== shown.forecast || subject !== shown.actor) {
    [shown, picked] = [{ actor: subject, forecast }, undefined];
    showForecast(film, subject, forecast, { pick, visit: startVisit });
  }
  if (film.axes > 2) drawHeights(film, subject && forecast && { actor: subject, forecast });
  const layers = { truth: isOn("truth"), routes: isOn("routes"), radius: isOn("radius"), cases: isOn("cases"), lead: isOn("lead") };
  const followed = zoom.value === "follow" ? chosen() : undefined;
  stage.draw({ time, watched: watched(), subject, followed, picked, visited: visit?.visited, layers });
}

/** @param {Case} [one] */
function pick(one) {
  picked = one;
  seek(time);
}

/**
 * Goes to the player and the moment that a case came from.
 * @param {Case} visited
 */
function startVisit(visited) {
  pause();
  visit = { visited, from: visit?.from ?? { time, choice: actorMenu.value } };
  leave.textContent = `Back to ${clock(visit.from.time)}`;
  // No option has the value -1, which leaves the menu blank.
  [time, actorMenu.value] = [visited.time, String(players.findIndex((actor) => actor === visited.actor))];
  refresh();
  leave.focus();
}

function endVisit() {
  pause();
  if (visit) [time, actorMenu.value, visit] = [visit.from.time, visit.from.choice, undefined];
  refresh();
  scrub.focus();
}

function pause() {
  cancelAnimationFrame(frame);
  frame = 0;
  play.textContent = "Play";
}

function resume() {
  if (time >= film.end) seek(film.start);
  /** @type {number | undefined} */
  let last;
  const advance = (/** @type {number} */ now) => {
    seek(time + (now - (last ?? now)) * Number(speed.value));
    last = now;
    if (time < film.end) frame = requestAnimationFrame(advance);
    else pause();
  };
  frame = requestAnimationFrame(advance);
  play.textContent = "Pause";
}

/** @param {1 | -1} direction */
function step(direction) {
  pause();
  const times = watched().flatMap((actor) => actor.forecasts.map((forecast) => forecast.time)).sort((a, b) => a - b);
  const index = direction > 0 ? lastBy(times, time, Number) + 1 : lastBy(times, time - 1, Number);
  seek(times[index] ?? time);
}

function refresh() {
  zoom.disabled = !chosen();
  leave.hidden = !visit;
  drawRibbon(film, watched());
  seek(time);
}

/** Moves to a player's forecasts if they are not on stage. */
function choose() {
  visit = undefined;
  const actor = chosen();
  if (actor && !forecastAt(film, actor, time)) {
    time = actor.forecasts[Math.max(0, lastBy(actor.forecasts, time, (forecast) => forecast.time))].time;
  }
  refresh();
}

actorMenu.append(...players.map((actor, index) => new Option(actor.name, String(index))));
if (players.length > 1) actorMenu.add(new Option("Everyone", "", false, players.length > CROWD));
zoom.value = stage.isCompact || !chosen() ? "map" : "follow";
Object.assign(scrub, { min: film.start, max: film.end });
for (const kind of /** @type {const} */ (["goal", "action"])) {
  element(`${kind}-box`, HTMLElement).hidden = !players.some((actor) => actor.forecasts.some((forecast) => forecast[kind]));
}

play.addEventListener("click", () => (frame ? pause() : resume()));
scrub.addEventListener("input", () => seek(scrub.valueAsNumber));
element("back", HTMLButtonElement).addEventListener("click", () => step(-1));
element("forward", HTMLButtonElement).addEventListener("click", () => step(1));
leave.addEventListener("click", endVisit);
// While playing, a row would be replaced before a click on it ended.
element("cases", HTMLElement).addEventListener("pointerdown", pause);
actorMenu.addEventListener("change", choose);
for (const input of document.querySelectorAll("#zoom, .key input")) input.addEventListener("change", refresh);
// The slider's own step is a millisecond, which would show no change.
scrub.addEventListener("keydown", (event) => {
  if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
  event.preventDefault();
  step(event.key === "ArrowLeft" ? -1 : 1);
});
addEventListener("resize", refresh);

time = film.start + OPENING * (film.end - film.start);
step(1);
choose();
