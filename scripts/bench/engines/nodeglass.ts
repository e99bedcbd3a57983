import type * as Library from '../../../web/runtime/index.ts';
import type { Engine } from '../job.ts';

export const prepare: Engine = async ({ files, env }) => {
  const { createSandbox }: typeof Library = await import(new URL('/dist/nodeglass.js', import.meta.url).href);
  const box = await createSandbox({ files, env, registry: env.REGISTRY });
  return async () => {
    const { stdout, stderr } = await box.run(env.COMMAND ?? 'node app.js', { trace: Boolean(env.TRACE) }).done;
    return stdout + stderr;
  };
};
