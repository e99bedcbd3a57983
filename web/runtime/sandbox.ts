import { loadRuntime } from './assets.ts';
import { unpack } from './entries.ts';
import { type CodedError, notify } from './errors.ts';
import { createFileSystem } from './files.ts';
import { fetchInside } from './inbound.ts';
import { SandboxJob } from './job.ts';
import { Link } from './link.ts';
import { Mirror } from './mirror.ts';
import { Outbound } from './outbound.ts';
import type { Frame, Notice } from './protocol.ts';
import { settingsOf } from './settings.ts';
import { openTerminal } from './terminal.ts';
import type { Sandbox, SandboxOptions } from './types.ts';

export async function createSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const settings = settingsOf(options);
  const mirror = new Mirror();
  const outbound = new Outbound(settings);
  const portListeners = new Set<(ports: number[]) => void>();
  let ports: number[] = [];

  function setPorts(listening: number[]) {
    if (String(listening) === String(ports)) return;
    ports = listening;
    notify(portListeners, [...ports]);
  }

  function notice({ message, payload }: Frame<Notice>) {
    if (message.type === 'changes') return mirror.apply(unpack(message.entries, payload), message.origin);
    if (message.type === 'ports') return setPorts(message.ports ?? []);
    const { id } = message;
    const reply = link.replier();
    outbound.serve(id, message, payload).then(
      ({ value, payload }) => reply({ type: 'reply', id, value }, payload),
      ({ code, message }: CodedError) => reply({ type: 'reply', id, error: { code: String(code ?? ''), message } }),
    );
  }

  function lost() {
    outbound.cancelAll();
    setPorts([]);
  }

  const link: Link = new Link(await loadRuntime(options), {
    opening: () => ({ settings, ...mirror.pack() }),
    notice,
    lost,
  });

  const box: Sandbox = {
    fs: createFileSystem(link, mirror),
    run: (command, runOptions = {}) => new SandboxJob(link, command, runOptions),
    openTerminal: (terminalOptions = {}) => openTerminal(link, terminalOptions),
    fetch: (input, init) => fetchInside(link, input, init),
    watchPorts(listener) {
      portListeners.add(listener);
      if (ports.length > 0) notify([listener], [...ports]);
      return () => portListeners.delete(listener);
    },
    dispose() {
      link.dispose();
      lost();
      mirror.clear();
    },
  };

  await box.fs.writeTree(options.files ?? {}).catch((error) => {
    box.dispose();
    throw error;
  });
  return box;
}
