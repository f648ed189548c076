// The hit rates and habits beside the arena.

import type { Game, Turret } from "./game.js";
import type { Note } from "./notebook.js";

const SHOTS_SHOWN = 24;
const NOTES_SHOWN = 4;

export function element<T extends Element>(selector: string, Kind: new () => T): T {
  const found = document.querySelector(selector);
  if (!(found instanceof Kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

function setText(selector: string, text: string): void {
  const target = element(selector, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

function showTurret({ side, outcomes }: Turret): void {
  const hits = outcomes.filter(Boolean).length;
  setText(`#${side} .rate`, outcomes.length > 0 ? `${Math.round((100 * hits) / outcomes.length)}%` : "–");
  setText(`#${side} .tally`, outcomes.length > 0 ? `${hits} of ${outcomes.length} shots hit` : "No shots yet");
  const latest = outcomes.slice(-SHOTS_SHOWN);
  const marks = Array.from({ length: SHOTS_SHOWN }, (_, index) => {
    const mark = document.createElement("i");
    if (index < latest.length) mark.className = latest[index] ? "hit" : "miss";
    return mark;
  });
  element(`#${side} .shots`, HTMLElement).replaceChildren(...marks);
}

/** Rows stay in place while their habits last, so that only a new one catches the eye. */
function showNotes(notes: Note[], rows: Map<string, HTMLElement>): void {
  for (const [text, row] of rows) {
    if (notes.some((note) => note.text === text)) continue;
    row.remove();
    rows.delete(text);
  }
  for (const { text, count, total } of notes) {
    const row = rows.get(text) ?? element("#habits", HTMLElement).appendChild(document.createElement("li"));
    const evidence = document.createElement("small");
    evidence.textContent = `${count} of ${total}`;
    row.replaceChildren(text, evidence);
    row.style.setProperty("--share", `${(100 * count) / total}%`);
    rows.set(text, row);
  }
  element("#watching", HTMLElement).hidden = notes.length > 0;
}

export class Panel {
  readonly #rows = new Map<string, HTMLElement>();
  #notes: Note[] | null = null;
  #events = 0;

  show(game: Game, isBot: boolean): void {
    const events = game.turrets.reduce((sum, turret) => sum + turret.outcomes.length, game.score);
    if (game.notebook.notes === this.#notes && events === this.#events) return;
    this.#notes = game.notebook.notes;
    this.#events = events;
    game.turrets.forEach(showTurret);
    showNotes(this.#notes.slice(0, NOTES_SHOWN), this.#rows);
    setText("#watching", game.notebook.hunch?.text ?? "Nothing yet. It is watching.");
    setText("#subject", isBot ? "Noticed about the demo player" : "Noticed about you");
    setText("#score", game.score === 1 ? "1 light" : `${game.score} lights`);
  }
}
