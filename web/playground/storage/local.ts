// Small values in localStorage. Where that is denied or absent, as under Node, nothing is kept.

const keyOf = (name: string) => `nodeglass:${name}`;

export const readLocal = (name: string) => attempt(() => window.localStorage.getItem(keyOf(name))) ?? undefined;

export function writeLocal(name: string, value: string | undefined): void {
  attempt(() =>
    value === undefined ? localStorage.removeItem(keyOf(name)) : localStorage.setItem(keyOf(name), value),
  );
}

/** The defaults, each replaced by the positive number that is stored as `group.name` when the page loads. */
export function storedNumbers<Numbers extends Record<string, number>>(group: string, defaults: Numbers): Numbers {
  const stored = Object.keys(defaults).map((name) => [name, Number(readLocal(`${group}.${name}`))] as const);
  return { ...defaults, ...Object.fromEntries(stored.filter(([, value]) => value >= 1)) };
}

function attempt<Result>(access: () => Result): Result | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}
