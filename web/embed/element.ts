// <node-example>. Its own children stay as the site drew them, and the controls float in the gaps
// between them, so upgrading it moves nothing.

import theme from '../playground/styles/theme.css' with { type: 'text' };
import type { TraceEvent } from '../runtime/trace.ts';
import { Block } from './block.ts';
import { attributesOf, create } from './dom.ts';
import styles from './element.css' with { type: 'text' };
import { type Example, isOutput, toExample } from './example.ts';

let runner: typeof import('./runner.ts') | undefined;
const loadRunner = async () => (runner ??= await import('./runner.ts'));

/** Starts the runtime without waiting for the runner's code. A failure here is shown when the example is run. */
function warmUp(): void {
  void Promise.allSettled([import('../runtime/index.ts').then(({ preload }) => preload()), loadRunner()]);
}

/** The playground stands beside embed.js, unless a bundler has taken this code elsewhere. */
const ownPlayground = /^(.*\/)embed\.js(\?.*)?$/.exec(import.meta.url)?.[1];

export function defineElement(): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(theme + styles);

  class NodeExample extends HTMLElement {
    readonly #root = this.attachShadow({ mode: 'open', slotAssignment: 'manual' });
    readonly #observer = new MutationObserver(() => this.#layOut());
    readonly #status = create('span', { className: 'status', role: 'status' });
    readonly #recorded = create('slot');
    readonly #output = create('pre', {
      className: 'output',
      hidden: true,
      tabIndex: 0,
      role: 'log',
      ariaLabel: 'Output',
    });
    readonly #traceHolder = create('div', { className: 'trace-holder', hidden: true });
    readonly #buttons = {
      reset: this.#button('Reset', () => this.reset()),
      playground: this.#button('Playground', () => this.#openPlayground()),
      trace: this.#button('Trace', () => this.run({ trace: true })),
      edit: this.#button('Edit', async () => (await this.#edit())?.editor?.focus()),
      run: this.#button('Run', () => (this.#running ? this.stop() : this.run())),
    };
    #blocks: Block[] = [];
    #running?: AbortController;
    #closeTrace?: () => void;

    constructor() {
      super();
      this.#root.adoptedStyleSheets = [sheet];
      this.#buttons.run.className = 'run';
      this.#buttons.playground.ariaLabel = this.#buttons.playground.title = 'Open in playground';
      for (const intent of ['pointerenter', 'focus']) this.#buttons.run.addEventListener(intent, warmUp);
      const runOnKey = (event: KeyboardEvent) => {
        if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        event.stopPropagation();
        this.run();
      };
      this.addEventListener('keydown', runOnKey, true);
    }

    connectedCallback(): void {
      this.#observer.observe(this, { childList: true, attributeFilter: ['trace', 'playground'] });
      this.#layOut();
    }

    disconnectedCallback(): void {
      this.#observer.disconnect();
      // An element that is only being moved is back by then.
      queueMicrotask(() => this.isConnected || this.reset());
    }

    /** The example as it stands, with the reader's edits. */
    get example(): Example {
      return toExample(
        attributesOf(this),
        this.#blocks.map(({ part }) => part),
      );
    }

    get #playground(): string | undefined {
      return this.getAttribute('playground') ?? ownPlayground;
    }

    /** Runs the example, and settles when it has ended. */
    async run({ trace = false } = {}): Promise<void> {
      this.stop();
      const running = new AbortController();
      const isCurrent = () => this.#running === running;
      const print = (text: string, isError: boolean) => {
        if (isCurrent()) this.#output.append(isError ? create('span', { className: 'error' }, text) : text);
      };
      this.#clearOutput();
      this.#setRunning(running, 'Running');
      this.#output.hidden = false;
      this.#recorded.hidden = true;
      let status = 'Failed';
      warmUp();
      try {
        const { exitCode, events } = await (await loadRunner()).run(this, {
          trace,
          signal: running.signal,
          onOutput: print,
          onProgress: ({ loaded, total }) => {
            if (isCurrent())
              this.#status.textContent = loaded < total ? `Loading ${Math.floor((100 * loaded) / total)}%` : 'Running';
          },
        });
        status = exitCode === 0 ? 'Done' : `Exit code ${exitCode}`;
        if (events.length > 0 && isCurrent()) await this.#showTrace(events);
      } catch (error) {
        print(`${(error as Error).message}\n`, true);
      }
      if (isCurrent()) this.#setRunning(undefined, status);
    }

    stop(): void {
      this.#running?.abort();
      if (this.#running) this.#setRunning(undefined, 'Stopped');
    }

    /** Brings back the code and the output that the page came with, and frees a shared sandbox. */
    reset(): void {
      this.stop();
      runner?.forget(this);
      for (const block of this.#blocks) block.reset();
      this.#clearOutput();
      this.#status.textContent = '';
      this.#output.hidden = true;
      this.#recorded.hidden = false;
      if (this.#root.activeElement === this.#buttons.reset) this.#buttons.run.focus();
      this.#showButtons();
    }

    #button(label: string, action: () => unknown): HTMLButtonElement {
      const onclick = async () => {
        try {
          await action();
        } catch (error) {
          this.#status.textContent = (error as Error).message;
        }
      };
      return create('button', { type: 'button', onclick }, label);
    }

    #layOut(): void {
      const children = [...this.children];
      const outputs = children.filter((child) => isOutput(attributesOf(child)));
      const known = new Map(this.#blocks.map((block) => [block.element, block]));
      this.#blocks = children
        .filter((child) => !outputs.includes(child))
        .map((child) => known.get(child) ?? new Block(child));
      const shown = this.#blocks.filter(({ isVisible }) => isVisible);
      const controls = create('div', { className: 'controls' }, this.#status, ...Object.values(this.#buttons));
      this.#root.replaceChildren(
        ...shown.flatMap(({ file, frame }) => [
          create(
            'div',
            { className: 'anchor' },
            shown.length > 1 ? create('span', { className: 'name' }, file ?? 'stdin') : '',
          ),
          frame,
        ]),
        create('div', { className: 'anchor' }, controls),
        this.#recorded,
        this.#output,
        this.#traceHolder,
      );
      for (const { slot, element } of shown) slot.assign(element);
      this.#recorded.assign(...outputs);
      this.#showButtons();
    }

    #showButtons(): void {
      const { reset, playground, trace, edit } = this.#buttons;
      const isEditing = this.#blocks.some(({ editor }) => editor);
      reset.hidden = !isEditing && this.#output.hidden;
      playground.hidden = !this.#playground || (!isEditing && this.#output.hidden);
      trace.hidden = !this.hasAttribute('trace');
      edit.hidden = isEditing || !this.#blocks.some(({ isEditable }) => isEditable);
    }

    #setRunning(running: AbortController | undefined, status: string): void {
      this.#running = running;
      this.#status.textContent = status;
      this.#buttons.run.textContent = running ? 'Stop' : 'Run';
      queueMicrotask(() => this.#showButtons());
    }

    #clearOutput(): void {
      this.#output.replaceChildren();
      this.#closeTrace?.();
      this.#closeTrace = undefined;
      this.#traceHolder.hidden = true;
    }

    /** Opens the editors, and returns the first block that can be changed. */
    async #edit(): Promise<Block | undefined> {
      warmUp();
      const { openEditor } = await import('./editor.ts');
      for (const block of this.#blocks) if (block.isVisible) block.edit(openEditor);
      this.#showButtons();
      return this.#blocks.find(({ isEditable }) => isEditable);
    }

    async #showTrace(events: TraceEvent[]): Promise<void> {
      const { files } = this.example;
      const [{ showTrace }] = await Promise.all([import('../playground/trace/view.tsx'), this.#edit()]);
      this.#traceHolder.hidden = false;
      this.#closeTrace = showTrace(this.#traceHolder, {
        events,
        source: (path) => files[path.replace('/app/', '')],
        onPosition: (at) => {
          for (const { editor, file } of this.#blocks) editor?.mark(at?.file === `/app/${file}` ? at.line : undefined);
        },
      });
    }

    async #openPlayground(): Promise<void> {
      const { playgroundLink } = await import('./share.ts');
      open(await playgroundLink(this.example, new URL(this.#playground ?? '', location.href)), '_blank', 'noopener');
    }
  }

  customElements.define('node-example', NodeExample);
}
