// The `nodeglass` command.

import { parseArgs } from 'node:util';
import { check } from './check.ts';
import { pack } from './pack.ts';
import { serve } from './serve.ts';

const usage = `Usage:
  nodeglass check <file or folder>... [--update] [--registry URL]
      Runs the examples in Markdown and HTML, and compares their recorded output.
  nodeglass pack <folder> [-o demo.html] [--command "node app.js"] [--with-secrets]
      Writes the playground and a project as one HTML file that works offline.
  nodeglass serve [--port 8024] [--no-open]
      Opens the playground.`;

const options = {
  update: { type: 'boolean' },
  registry: { type: 'string' },
  output: { type: 'string', short: 'o' },
  command: { type: 'string' },
  'with-secrets': { type: 'boolean' },
  port: { type: 'string' },
  'no-open': { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const;

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [command, ...paths] = positionals;
  if (values.help) {
    console.log(usage);
  } else if (command === 'check' && paths.length > 0) {
    return (await check(paths, { update: values.update, registry: values.registry ?? process.env.npm_config_registry }))
      ? 0
      : 1;
  } else if (command === 'pack' && paths[0] && paths.length === 1) {
    await pack(paths[0], {
      output: values.output ?? 'demo.html',
      command: values.command,
      withSecrets: values['with-secrets'],
    });
  } else if (command === 'serve' && paths.length === 0) {
    await serve(values.port, !values['no-open']);
  } else {
    throw new Error(usage);
  }
  return 0;
}

process.exitCode = await main().catch((error: Error) => {
  console.error(error.message);
  return 2;
});
