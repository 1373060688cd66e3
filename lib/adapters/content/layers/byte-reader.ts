/** Looks ahead in a stream of chunks. It never closes its source. */
export class ByteReader {
  readonly #source: AsyncIterator<Buffer>;
  #store: Buffer = Buffer.alloc(0);
  #start = 0;
  #end = 0;

  constructor(source: AsyncIterable<Buffer>) {
    this.#source = source[Symbol.asyncIterator]();
  }

  /** The bytes that have been read and not yet taken. Later reads never overwrite them. */
  get held(): Buffer {
    return this.#store.subarray(this.#start, this.#end);
  }

  /** Reads one more chunk into `held`. Returns false at the end of the stream. */
  async more(): Promise<boolean> {
    const { done, value } = await this.#source.next();
    if (done) return false;
    const { held } = this;
    if (this.#end + value.length > this.#store.length) {
      // Doubling keeps the copying linear.
      this.#store = Buffer.allocUnsafe(2 * (held.length + value.length));
      this.#start = 0;
      this.#end = held.copy(this.#store);
    }
    this.#end += value.copy(this.#store, this.#end);
    return true;
  }

  /** Returns the next `count` bytes without taking them, or fewer if the stream ends first. */
  async peek(count: number): Promise<Buffer> {
    while (this.#end - this.#start < count && (await this.more()));
    return this.held.subarray(0, count);
  }

  async take(count: number): Promise<Buffer> {
    const bytes = await this.peek(count);
    this.#start += bytes.length;
    return bytes;
  }

  async *rest(): AsyncGenerator<Buffer> {
    yield await this.take(this.held.length);
    for (let next = await this.#source.next(); !next.done; next = await this.#source.next()) yield next.value;
  }
}
