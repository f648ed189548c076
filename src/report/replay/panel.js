// The words beside the stage.

import { create, element } from "../templates/page.js";
import { casesOf, shotsOf } from "./film.js";

/** @import { Actor, Call, Case, Film, Snapshot } from "./film.js" */
/** @typedef {{ pick: (one?: Case) => void, visit: (one: Case) => void }} CaseHandlers */

/**
 * A line of the panel, with a bar behind it.
 * @param {string} name
 * @param {string} value
 * @param {string} colour
 * @param {number} percent
 */
function row(name, value, colour, percent = 0) {
  const line = create("div", { className: "row", title: name });
  line.style.setProperty("--colour", `var(--${colour})`);
  line.style.setProperty("--share", `${percent}%`);
  line.append(create("span", { textContent: name }), create("b", { textContent: value }));
  return line;
}

/** @param {number} milliseconds */
function ago(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  return seconds < 120 ? `${seconds} s ago` : `${Math.round(seconds / 60)} min ago`;
}

/**
 * @param {Film} film
 * @param {Snapshot | undefined} forecast
 */
function shotRows(film, forecast) {
  if (!forecast?.outcome) return [row(forecast ? "The outcome was not seen" : "No forecast at this moment", "", "line")];
  return shotsOf(film, forecast).map(({ name, colour, isHit, miss, height }) =>
    isHit ? row(name, "hit", colour, 100) : row(name, `missed by ${miss}${height && `, ${height}`}`, colour),
  );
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
 * @param {Snapshot} forecast
 * @param {CaseHandlers} handlers
 */
function caseRows(film, forecast, { pick, visit }) {
  const cases = casesOf(film, forecast);
  if (!cases.length) return [row("Nothing like this has been seen yet", "", "line")];
  return cases.map((one) => {
    const name = `${one.name} · ${ago(forecast.time - one.time)} · ${one.actor?.name ?? "earlier"}`;
    const line = row(name, `${one.percent}%`, one.colour, (100 * one.percent) / (cases[0].percent || 1));
    const button = create("button", { textContent: "Visit", ariaLabel: `Visit case ${one.number}`, onclick: () => visit(one) });
    if (!one.actor || one.time < film.start) Object.assign(button, { disabled: true, title: "From before this replay" });
    line.append(button);
    line.tabIndex = 0;
    for (const type of ["mouseenter", "focusin"]) line.addEventListener(type, () => pick(one));
    for (const type of ["mouseleave", "focusout"]) line.addEventListener(type, () => pick());
    return line;
  });
}

/**
 * @param {Film} film
 * @param {Actor | undefined} actor
 * @param {Snapshot | undefined} forecast
 * @param {CaseHandlers} handlers
 */
export function showForecast(film, actor, forecast, handlers) {
  element("subject", HTMLElement).textContent = actor ? `Forecast for ${actor.name}` : "Forecast";
  element("shots", HTMLElement).replaceChildren(...shotRows(film, forecast));
  element("goal", HTMLElement).replaceChildren(...callRows(film, forecast?.goal));
  element("action", HTMLElement).replaceChildren(...callRows(film, forecast?.action));
  element("cases", HTMLElement).replaceChildren(...(forecast ? caseRows(film, forecast, handlers) : []));
}
