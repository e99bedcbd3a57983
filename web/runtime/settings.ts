import { registry as builtRegistry } from 'nodeglass:built';
import defaults from '../../wasm/sandbox/limits.json' with { type: 'json' };
import { checkEnv } from './job.ts';
import type { Settings } from './protocol.ts';
import type { Limits, SandboxOptions } from './types.ts';

/** The registry that npm was configured with where nodeglass was built. */
export const defaultRegistry: string = builtRegistry;

export const defaultLimits: Readonly<Limits> = defaults;

/** Checks the options, and fills in the defaults. */
export function settingsOf(options: SandboxOptions): Settings {
  const { network = [], registry = false } = options;
  if (!Array.isArray(network)) throw new TypeError('`network` must be an array of origins');
  return {
    env: checkEnv(options.env),
    network: network.map((origin) => checkOrigin(origin, '`network`')),
    registry: registry ? checkUrl(registry === true ? defaultRegistry : registry, '`registry`').href : '',
    limits: checkLimits(options.limits ?? {}),
    deterministic: Boolean(options.deterministic),
  };
}

function checkUrl(text: string, subject: string): URL {
  if (URL.canParse(text) && /^https?:$/.test(new URL(text).protocol)) return new URL(text);
  throw new TypeError(`${subject} needs an http or https URL, not ${JSON.stringify(text)}`);
}

/** Returns the origin that `text` names. `subject` is what an error calls the list. */
export function checkOrigin(text: string, subject: string): string {
  if (/\*/.test(text)) throw new TypeError(`${subject} takes no wildcards: name each origin in place of ${text}`);
  const { href, origin } = checkUrl(text, subject);
  if (href !== `${origin}/`) throw new TypeError(`${subject} allows whole origins: write ${origin}, not ${text}`);
  return origin;
}

function checkLimits(given: Partial<Limits>): Limits {
  const limits = { ...defaultLimits };
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(limits, name)) throw new TypeError(`There is no limit named ${name}`);
    if (value === undefined) continue;
    if (typeof value !== 'number' || !(value >= 1)) throw new RangeError(`limits.${name} must be a positive number`);
    limits[name as keyof Limits] = Math.min(Math.floor(value), Number.MAX_SAFE_INTEGER);
  }
  return limits;
}
