// The words beside the stage, and the ribbon over the slider. Names go in only as text.

import { element } from "./film.js";
import { freshContext } from "./stage.js";

/** @import { Actor, Call, Film, Snapshot } from "./film.js" */

/** The width of a bar of the ribbon, with its gap, in pixels. */
const BAR = 8;

/**
 * A line of the panel, with a bar behind it.
 * @param {string} name
 * @param {string} value
 * @param {string} colour
 * @param {number} percent
 */
function row(name, value, colour, percent = 0) {
  const line = Object.assign(document.createElement("div"), { className: "row", title: name });
  line.style.setProperty("--colour", `var(--${colour})`);
  line.style.setProperty("--share", `${percent}%`);
  line.append(
    Object.assign(document.createElement("span"), { textContent: name }),
    Object.assign(document.createElement("b"), { textContent: value }),
  );
  return line;
}

/** @param {number} seconds */
function ago(seconds) {
  return seconds < 120 ? `${seconds} s ago` : `${Math.round(seconds / 60)} min ago`;
}

/**
 * @param {Film} film
 * @param {Snapshot | undefined} forecast
 */
function shotRows(film, forecast) {
  if (!forecast?.misses) return [row(forecast ? "The outcome was not seen" : "No forecast at this moment", "", "line")];
  return forecast.misses.map(([grains, isHit], index) => {
    const miss = Number((grains * film.grain).toPrecision(2));
    const [name, colour] = index ? ["Linear lead", "linear"] : ["Tracker", "routes"];
    return row(name, isHit ? "hit" : `missed by ${miss}`, colour, isHit ? 100 : 0);
  });
}

/**
 * @param {Film} film
 * @param {Call | undefined} call
 */
function callRows(film, call) {
  if (!call) return [row("Unknown", "", "line")];
  const [label, percent, truth] = call;
  const outcome = truth < 0 ? [] : [row(`Really: ${film.labels[truth]}`, truth === label ? "right" : "wrong", "truth")];
  return [row(film.labels[label], `${percent}%`, "routes", percent), ...outcome];
}

/**
 * @param {Film} film
 * @param {Snapshot | undefined} forecast
 */
function caseRows(film, forecast) {
  const cases = forecast?.cases ?? [];
  if (forecast && !cases.length) return [row("Nothing like this has been seen yet", "", "line")];
  return cases.map(([percent, isPlace, age, actor]) => {
    const name = `${isPlace ? "Same place" : "Same move"} · ${ago(age)} · ${film.actors[actor]?.name ?? "earlier"}`;
    return row(name, `${percent}%`, isPlace ? "place" : "motion", (100 * percent) / (cases[0][0] || 1));
  });
}

/**
 * @param {Film} film
 * @param {Snapshot | undefined} forecast
 */
export function showForecast(film, forecast) {
  element("shots", HTMLElement).replaceChildren(...shotRows(film, forecast));
  element("goal", HTMLElement).replaceChildren(...callRows(film, forecast?.goal));
  element("action", HTMLElement).replaceChildren(...callRows(film, forecast?.action));
  element("cases", HTMLElement).replaceChildren(...caseRows(film, forecast));
}

/**
 * Draws the share of hits in each stretch of the film.
 * @param {Film} film
 * @param {Actor[]} actors
 */
export function showRibbon(film, actors) {
  const canvas = element("ribbon", HTMLCanvasElement);
  const context = freshContext(canvas);
  const bars = Array.from({ length: Math.max(1, Math.floor(canvas.clientWidth / BAR)) }, () => ({ shots: 0, hits: 0 }));
  for (const { time, misses } of actors.flatMap((actor) => actor.forecasts)) {
    const bar = bars[Math.floor((bars.length * (time - film.start)) / (film.end - film.start + 1))];
    bar.shots += Number(misses !== undefined);
    bar.hits += Number(misses?.[0][1] ?? false);
  }
  Object.assign(context, { fillStyle: getComputedStyle(canvas).getPropertyValue("--routes"), globalAlpha: 0.55 });
  const width = canvas.clientWidth / bars.length;
  bars.forEach(({ shots, hits }, index) => {
    if (shots) context.fillRect(index * width, canvas.clientHeight, width - 2, -1 - ((canvas.clientHeight - 1) * hits) / shots);
  });
}
