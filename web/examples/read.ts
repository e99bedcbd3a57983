import { readdirSync, readFileSync } from 'node:fs';

const folder = 'web/examples';

export interface Example {
  /** What follows `#example=` in its link. */
  id: string;
  title: string;
  /** The view of the trace that makes its point. */
  view: string;
  command: string;
  files: Record<string, string>;
  /** What Node 24 did. */
  want: { stdout: string; exitCode: number };
}

/** Reads the examples, in the menu's order. Each is a parity case with a title and a `view:` line. */
export function readExamples(): Example[] {
  const names = readdirSync(folder).filter((name) => name.endsWith('.txtar'));
  return names.sort().map((name) => {
    const [header = '', ...parts] = readFileSync(`${folder}/${name}`, 'utf8').split(/^-- (.+) --\n/m);
    const [, title = '', view = '', command = ''] = /^(.+)\nview: (.+)\n\$ (.+)\n/.exec(header) ?? [];
    const sections = new Map<string, string>();
    for (let index = 0; index < parts.length; index += 2) sections.set(parts[index] as string, parts[index + 1] ?? '');
    return {
      id: name.replace(/^\d+-|\.txtar$/g, ''),
      title,
      view,
      command,
      files: Object.fromEntries([...sections].filter(([path]) => !path.startsWith('want/'))),
      want: { stdout: sections.get('want/stdout') ?? '', exitCode: Number(sections.get('want/exit') ?? 0) },
    };
  });
}
