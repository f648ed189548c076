/** A list of answers. Pass the same one on each frame, and its items are refilled and not made again. */
export class List<T> implements Iterable<T> {
  #items: T[] = [];
  #length = 0;

  /** How many answers the latest call gave. */
  get length(): number {
    return this.#length;
  }

  /** An answer, counting from 0. */
  get(index: number): T {
    if (!(index >= 0 && index < this.#length)) throw new RangeError(`there is no item ${index} of ${this.#length}`);
    return this.#items[index];
  }

  /** Unlike `get`, this makes a little garbage. */
  [Symbol.iterator](): Iterator<T> {
    return this.#items.slice(0, this.#length).values();
  }

  /** @internal */
  resize(length: number, Item: new () => T): this {
    while (this.#items.length < length) this.#items.push(new Item());
    this.#length = length;
    return this;
  }
}
