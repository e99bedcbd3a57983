const { causeOf, testFailure } = require('./failure');
const { Task } = require('./task');

/** One run of a hook. */
class HookRun extends Task {
  constructor(hook) {
    super(hook.fn, hook.options, hook.location);
    this.kind = hook.kind;
    this.owner = hook.owner;
  }

  async run(context) {
    this.begin();
    try {
      if (!this.isAborted()) await this.limit(() => this.call(context));
    } catch (error) {
      this.noteThrown(error);
    }
    this.end();
    return this;
  }
}

/** The hooks of one test or suite. */
class Hooks {
  #byKind = { before: [], after: [], beforeEach: [], afterEach: [] };

  constructor(owner) {
    this.owner = owner;
  }

  add(kind, fn, options, location) {
    const hook = {
      kind,
      fn: typeof fn === 'function' ? fn : () => {},
      options: options ?? {},
      location,
      owner: this.owner,
    };
    hook.next = new HookRun(hook); // which checks the options
    this.#byKind[kind].push(hook);
    // A test that is running has passed the moment for it.
    if (kind === 'before' && this.owner.startTime !== null) {
      hook.outcome = hook.next.run(this.owner.context);
      hook.outcome.then(({ error }) => this.owner.fail(error));
    }
  }

  /** The hooks that run around each test are inherited: those of outer suites come further out. */
  list(kind) {
    const own = this.#byKind[kind];
    const inherited = kind.endsWith('Each') ? this.owner.parent?.hooks.list(kind) : undefined;
    if (!inherited) return own;
    return kind === 'beforeEach' ? [...inherited, ...own] : [...own, ...inherited];
  }

  has(kind) {
    return this.list(kind).length > 0;
  }

  async #runOne(hook, context) {
    if (hook.kind.endsWith('Each')) hook.outcome = new HookRun(hook).run(context);
    else hook.outcome ??= hook.next.run(context);
    const run = await hook.outcome;
    if (!run.error) return;
    const error = testFailure(`failed running ${hook.kind} hook`, 'hookFailed');
    error.cause = causeOf(run.error);
    this.failedRun = run;
    throw error;
  }

  /** Runs them in turn, until one fails. `before` and `after` hooks run only the first time. */
  async run(kind, context) {
    for (const hook of this.list(kind)) await this.#runOne(hook, context);
  }
}

module.exports = { HookRun, Hooks };
