import { checkedEntries } from '../playground/project/project.ts';
import { shareLink } from '../playground/project/share.ts';
import { type Example, quote } from './example.ts';

/** A link that opens an example in the playground. */
export function playgroundLink({ files, command, packages, stdin }: Example, playground: URL): Promise<string> {
  const all = Object.entries(stdin ? { ...files, 'stdin.txt': stdin } : files);
  const steps = [
    ...(packages.length > 0 ? [`npm install ${packages.map(quote).join(' ')}`] : []),
    stdin ? `{ ${command}; } < stdin.txt` : command,
  ];
  return shareLink(
    {
      name: document.title.slice(0, 60) || 'Example',
      command: steps.join(' && '),
      files: checkedEntries(all.map(([name, text]) => [name, { type: 'file', data: new TextEncoder().encode(text) }])),
    },
    playground,
  );
}
