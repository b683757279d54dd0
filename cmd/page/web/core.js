/* exported Core */

/**
 * Undoes the Ascii85 of ../bundle: five digits from ! are four bytes, z is four zeros, and ~ stands for <.
 * @param {string} text
 */
function unpack(text) {
  const digits = new TextEncoder().encode(`${text.replaceAll("z", "!!!!!")}uuuu`);
  const bytes = new DataView(new ArrayBuffer(4 * Math.floor(digits.length / 5)));
  for (let k = 0, at = 0; at < bytes.byteLength; at += 4) {
    let word = 0;
    for (const end = k + 5; k < end; k++) word = (Math.imul(word, 85) + (digits[k] === 126 ? 60 : digits[k]) - 33) | 0;
    bytes.setInt32(at, word);
  }
  return new Uint8Array(bytes.buffer, 0, Math.floor((4 * (digits.length - 4)) / 5));
}

async function compileCore() {
  const packed = new Blob([unpack(byId("core", HTMLScriptElement).text)]);
  const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
}

/**
 * Fills in the nodes that the core left out, as null, because they are as they were before.
 * @param {ViewNode[]} nodes
 * @param {ViewNode[]} before
 */
function fillIn(nodes, before) {
  nodes.forEach((node, k) => {
    if (!node) nodes[k] = before[k];
    else if (node.children) fillIn(node.children, before[k]?.children ?? []);
  });
}

/**
 * @typedef {object} Listener
 * @property {(screen: ViewScreen, isLatest: boolean) => void} screen
 * @property {(text: string) => void} progress
 * @property {(name: string, text: string) => void} file
 * @property {(shared: Shared) => void} shared
 * @property {(message: string) => void} failed The work ended with no screen.
 */

/** The Go core in its worker. It does one job at a time, and a newer job stops the one before. */
class Core {
  /** Milliseconds that the core has to stop, before its worker is replaced. It cannot stop while it reads a file. */
  static patience = 2000;

  #module = compileCore();
  #script = URL.createObjectURL(new Blob([byId("worker", HTMLScriptElement).text], { type: "text/javascript" }));
  #listener;
  #worker;
  #busy = false;
  /** @type {Job | undefined} */
  #waiting;
  /** @type {number | undefined} */
  #deadline;
  /** Those of the latest screen. @type {ViewNode[]} */
  #parts = [];

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#worker = this.#spawn();
  }

  /** @param {Job} job */
  answer(job) {
    this.#waiting = job;
    if (this.#busy) this.#interrupt();
    else this.#next();
  }

  stop() {
    if (this.#waiting) this.#abandon("Stopped before there was an answer.", true);
    else if (this.#busy) this.#interrupt();
  }

  /** @param {string} save */
  save(save) {
    this.#send({ save });
  }

  share() {
    this.#send({ share: true });
  }

  async #spawn() {
    const worker = new Worker(this.#script);
    worker.onmessage = (event) => this.#receive(event.data);
    worker.onerror = (event) => this.#receive({ crash: event.message });
    worker.postMessage({ module: await this.#module });
    return worker;
  }

  /** @param {ToWorker} message */
  #send(message) {
    this.#worker.then(
      (worker) => worker.postMessage(message),
      (cause) => this.#listener.failed(`This browser cannot run the solver: ${cause}`),
    );
  }

  #interrupt() {
    this.#send({ stop: true });
    this.#deadline ??= setTimeout(() => this.#abandon("Stopped before there was an answer.", false), Core.patience);
  }

  #next() {
    clearTimeout(this.#deadline);
    if (this.#waiting) this.#send(this.#waiting);
    this.#busy = this.#waiting !== undefined;
    this.#waiting = this.#deadline = undefined;
  }

  /**
   * Replaces the worker.
   * @param {string} message What to say, unless a newer job goes on.
   * @param {boolean} withWaiting Whether to give up that job too.
   */
  #abandon(message, withWaiting) {
    void this.#worker.then((worker) => {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
    });
    this.#worker = this.#spawn();
    if (withWaiting) this.#waiting = undefined;
    this.#next();
    if (!this.#busy) this.#listener.failed(message);
  }

  /** @param {FromWorker} reply */
  #receive(reply) {
    if ("progress" in reply) this.#listener.progress(reply.progress);
    if ("file" in reply) this.#listener.file(reply.file.name, reply.file.text);
    if ("shared" in reply) this.#listener.shared(JSON.parse(reply.shared));
    if ("crash" in reply && this.#busy) this.#abandon(`The solver could not go on: ${reply.crash}.`, false);
    if ("screen" in reply) {
      const screen = JSON.parse(reply.screen);
      fillIn(screen.parts, this.#parts);
      this.#parts = screen.parts;
      this.#next();
      this.#listener.screen(screen, !this.#busy);
    }
  }
}
