import { type Signal, signal } from '@preact/signals';

/** A preference that lasts between visits, or only for this one where the browser denies storage. */
export function setting<Value extends string = string>(name: string, initial: NoInfer<Value>): Signal<Value> {
  const key = `nodeglass:${name}`;
  const value = signal((attempt(() => localStorage.getItem(key)) ?? initial) as Value);
  value.subscribe((current) =>
    attempt(() => (current === initial ? localStorage.removeItem(key) : localStorage.setItem(key, current))),
  );
  return value;
}

function attempt<Result>(access: () => Result): Result | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}
