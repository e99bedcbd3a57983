// What an example is, whether it is read from a page, an HTML file or Markdown.

export type Attributes = Record<string, string>;

/** One block of an example: a file, its standard input or its recorded output. */
export interface Part {
  attributes: Attributes;
  text: string;
}

export interface Example {
  files: Record<string, string>;
  command: string;
  stdin: string;
  /** What `npm install` is given first. */
  packages: string[];
  registry?: string;
  /** Examples of one page that name the same sandbox share its files and servers. */
  sandbox?: string;
  timeout: number;
  deterministic: boolean;
}

export const defaultTimeout = 10_000;
export const defaultFile = 'app.js';

export const isOutput = (attributes: Attributes) => 'data-output' in attributes;
const isStdin = (attributes: Attributes) => 'data-stdin' in attributes;

/** The name of the file that a block holds, if it holds one. */
export function fileOf(attributes: Attributes): string | undefined {
  return isOutput(attributes) || isStdin(attributes) ? undefined : attributes['data-file'] || defaultFile;
}

/** Quotes a word for the shell, unless it is safe as it is. */
export const quote = (word: string) => (/^[\w./@=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

const endLine = (text: string) => (text === '' || text.endsWith('\n') ? text : `${text}\n`);

export function toExample(attributes: Attributes, parts: Part[]): Example {
  const files = parts.flatMap((part) => {
    const name = fileOf(part.attributes);
    return name ? [[name, endLine(part.text)] as const] : [];
  });
  const entry = files.find(([name]) => /\.[cm]?[jt]s$/.test(name))?.[0] ?? defaultFile;
  const timeout = Number(attributes.timeout ?? defaultTimeout);
  if (!(timeout > 0)) throw new Error(`The timeout must be a number of milliseconds, not "${attributes.timeout}".`);
  return {
    files: Object.fromEntries(files),
    command: attributes.command ?? `node ${quote(entry)}`,
    stdin: endLine(parts.find((part) => isStdin(part.attributes))?.text ?? attributes.stdin ?? ''),
    packages: attributes.packages?.split(/\s+/).filter(Boolean) ?? [],
    registry: attributes.registry,
    sandbox: attributes.sandbox,
    timeout,
    deterministic: 'deterministic' in attributes,
  };
}
