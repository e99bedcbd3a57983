import { type Signal, signal } from '@preact/signals';
import { readLocal, writeLocal } from './local.ts';

/** A preference that lasts between visits, or only for this one where the browser denies storage. */
export function setting<Value extends string = string>(name: string, initial: NoInfer<Value>): Signal<Value> {
  const value = signal((readLocal(name) ?? initial) as Value);
  value.subscribe((current) => writeLocal(name, current === initial ? undefined : current));
  return value;
}
