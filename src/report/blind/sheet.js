// A rater's answers, which the browser keeps until they are cleared.

/**
 * @typedef {object} Answer
 * @property {number} clip A place among the page's films.
 * @property {number} round
 * @property {number} [rating] A place on the scale.
 * @property {string} comment
 */

export class Sheet {
  experience = 0;
  /** @type {Answer[]} One for each clip that has been dealt. */
  answers = [];
  /** How many of them are final. */
  done = 0;
  #key;

  /** @param {string} fingerprint Tells this test from others, since pages on disk may share their storage. */
  constructor(fingerprint) {
    this.#key = `forecase blind test ${fingerprint}`;
    try {
      Object.assign(this, JSON.parse(localStorage.getItem(this.#key) ?? "{}"));
    } catch {
      // Storage is turned off, which `keep` deals with.
    }
  }

  /** @returns {Answer | undefined} The answer that is being given. */
  get current() {
    return this.answers[this.done];
  }

  keep() {
    try {
      localStorage.setItem(this.#key, JSON.stringify(this));
    } catch {
      // With nowhere to keep them, ask before the page closes.
      onbeforeunload = () => this.done > 0 || null;
    }
  }

  clear() {
    Object.assign(this, { answers: [], done: 0 }).keep();
  }
}
