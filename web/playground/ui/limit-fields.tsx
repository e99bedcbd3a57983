import { sandboxLimits } from '../app/preferences.ts';
import { fileLimits, MiB } from '../project/project.ts';
import type { StoredNumbers } from '../storage/local.ts';

/** A field's label, and how many of the stored unit it takes to make one of the field's. */
type Field = readonly [label: string, unit: number];

const size = (label: string): Field => [`${label} (MiB)`, MiB];
const count = (label: string): Field => [label, 1];

function group<Name extends string>(legend: string, stored: StoredNumbers<Name>, fields: Record<Name, Field>) {
  const limits = (Object.keys(fields) as Name[]).map((name) => {
    const [label, unit] = fields[name];
    const initial = stored.defaults[name];
    return {
      name: name as string,
      label,
      isCount: unit === 1,
      placeholder: String(initial / unit),
      read: () => (stored.values[name] === initial ? '' : String(Number((stored.values[name] / unit).toFixed(3)))),
      write: (text: string) => stored.set(name, text ? Math.round(Number(text) * unit) : initial),
    };
  });
  return { legend, limits };
}

const groups = [
  group('Programs', sandboxLimits, {
    memory: size('Memory'),
    processes: count('Processes and threads'),
    fileBytes: size('Size of all files'),
    fileCount: count('Number of files'),
    output: size('Output of a command'),
    traceEvents: count('Events in a trace'),
    packageBytes: size('Size of a package'),
    packageFiles: count('Files in a package'),
  }),
  group('Links, imports and the editor', fileLimits, {
    link: size('Length of a link'),
    linkContents: size('Contents of a link'),
    contents: size('Size of an import'),
    entries: count('Files in a link or import'),
    text: size('File in the editor'),
  }),
];

export function saveLimits(fields: FormData): void {
  for (const { name, read, write } of groups.flatMap(({ limits }) => limits)) {
    const text = String(fields.get(name));
    if (text !== read()) write(text);
  }
}

/** The folded part of Settings. It unfolds for a wrong value, which a browser cannot point at while it is hidden. */
export function LimitFields() {
  return (
    <details class="limits" onInvalidCapture={({ currentTarget }) => currentTarget.toggleAttribute('open', true)}>
      <summary>Limits</summary>
      <p>An empty field has the default that it shows. An import is a zip, an upload or an HTML file.</p>
      {groups.map(({ legend, limits }) => (
        <fieldset key={legend}>
          <legend>{legend}</legend>
          {limits.map(({ name, label, isCount, placeholder, read }) => (
            <label key={name}>
              {label}
              <input
                type="number"
                {...{ name, placeholder }}
                min={isCount ? 1 : 0.001}
                max={1e9}
                step={isCount ? 1 : 'any'}
                defaultValue={read()}
              />
            </label>
          ))}
        </fieldset>
      ))}
    </details>
  );
}
