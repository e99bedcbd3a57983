import type { Link } from './link.ts';
import type { OutputEvent } from './types.ts';

/** Consumption is reported in steps of this size: a quarter of what the worker may send ahead. */
const reportStep = 64 * 1024;

/** The output of a job or of a terminal. The worker holds a program back while too much of it is unconsumed. */
export class Output {
  readonly #link: Link;
  readonly #id: number;
  readonly #decoders = { stdout: newDecoder(), stderr: newDecoder() };
  #unreported = 0;

  constructor(link: Link, id: number) {
    this.#link = link;
    this.#id = id;
  }

  decode(type: OutputEvent['type'], bytes: Uint8Array): OutputEvent {
    return { type, bytes, text: this.#decoders[type].decode(bytes, { stream: true }) };
  }

  /** Returns what stands for a last character that never came whole. */
  leftover(type: OutputEvent['type']): string {
    return this.#decoders[type].decode();
  }

  consumed(bytes: number): void {
    this.#unreported += bytes;
    if (this.#unreported < reportStep) return;
    this.#link.send({ type: 'consumed', id: this.#id, bytes: this.#unreported });
    this.#unreported = 0;
  }
}

const newDecoder = () => new TextDecoder('utf-8', { ignoreBOM: true });
