import { Runtime, VirtualFS } from 'almostnode';
import type { Engine } from '../job.ts';

export const prepare: Engine = async ({ files, env }) => {
  const vfs = new VirtualFS();
  for (const [name, text] of Object.entries(files)) {
    vfs.mkdirSync(`/app/${name}`.replace(/\/[^/]*$/, ''), { recursive: true });
    vfs.writeFileSync(`/app/${name}`, text);
  }
  console.log = () => {}; // it echoes each line to the browser's console, which would be timed too
  return (outputLength) =>
    new Promise((resolve) => {
      let output = '';
      const onConsole = (_: string, words: unknown[]) => {
        output += `${words.join(' ')}\n`;
        if (output.length >= outputLength) resolve(output);
      };
      new Runtime(vfs, { cwd: '/app', env, onConsole }).runFile('/app/app.js');
      setTimeout(() => resolve(output), 5000); // it has no end of the process to wait for
    });
};
