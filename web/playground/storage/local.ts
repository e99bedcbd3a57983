// Small values in localStorage. Where that is denied or absent, as under Node, nothing is kept.

const keyOf = (name: string) => `nodeglass:${name}`;

export const readLocal = (name: string) => attempt(() => window.localStorage.getItem(keyOf(name))) ?? undefined;

export function writeLocal(name: string, value: string | undefined): void {
  attempt(() =>
    value === undefined ? localStorage.removeItem(keyOf(name)) : localStorage.setItem(keyOf(name), value),
  );
}

/** Positive numbers that the person may change. One that differs from its default is kept as `group.name`. */
export class StoredNumbers<Name extends string> {
  readonly defaults: Readonly<Record<Name, number>>;
  readonly values: Record<Name, number>;
  readonly #group: string;

  constructor(group: string, defaults: Record<Name, number>) {
    this.#group = group;
    this.defaults = defaults;
    this.values = { ...defaults };
    for (const name of Object.keys(defaults) as Name[]) {
      const stored = Number(readLocal(`${group}.${name}`));
      if (stored >= 1) this.values[name] = stored;
    }
  }

  set(name: Name, value: number): void {
    this.values[name] = value;
    writeLocal(`${this.#group}.${name}`, value === this.defaults[name] ? undefined : String(value));
  }
}

function attempt<Result>(access: () => Result): Result | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}
