import { ArrowLeft, RotateCw } from 'lucide-preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Workspace } from '../app/workspace.ts';
import { IconButton, Mount } from '../ui/controls.tsx';
import { Client, getRequest } from './client.ts';
import { PreviewFrame } from './frame.ts';

/** A small browser for the servers in the sandbox. */
export function PreviewPane({ workspace: { machine, page } }: { workspace: Workspace }) {
  const [visited, setVisited] = useState<string[]>([]);
  const [isLoading, setLoading] = useState(false);
  const frame = useMemo(() => {
    const shown = (url: string) => {
      setLoading(false);
      setVisited((urls) => (urls.at(-1) === url ? urls : [...urls, url]));
    };
    return new PreviewFrame(new Client(() => machine.sandbox()), { loading: () => setLoading(true), shown });
  }, [machine]);
  const open = (url: string) => void frame.navigate(getRequest(url));

  const wanted = page.value;
  const address = visited.at(-1) ?? wanted?.url ?? '';
  useEffect(() => {
    // A server that restarts shows the page that was open, not its front page.
    if (wanted) open(wanted.isNewServer && address.startsWith(wanted.url) ? address : wanted.url);
  }, [wanted]);

  const isStopped = machine.ports.value.length === 0;
  const goBack = () => {
    open(visited.at(-2) as string);
    setVisited(visited.slice(0, -2));
  };
  const goToTyped = (event: SubmitEvent) => {
    event.preventDefault();
    const typed = String(new FormData(event.target as HTMLFormElement).get('address')).trim();
    const url = URL.parse(typed.replace(/^(?=localhost|127\.|0\.0\.0\.0)/, 'http://'), address);
    if (!url) return;
    frame.element.focus();
    open(url.href);
  };
  return (
    <div class="preview">
      <form class="toolbar" onSubmit={goToTyped}>
        <IconButton icon={ArrowLeft} label="Back" disabled={visited.length < 2} onClick={goBack} />
        <IconButton icon={RotateCw} label="Reload the preview" onClick={() => open(address)} />
        <input key={address} name="address" aria-label="Address" list="ports" defaultValue={address} />
        <datalist id="ports">
          {machine.ports.value.map((port) => (
            <option key={port} value={`http://localhost:${port}/`} />
          ))}
        </datalist>
        {isStopped && <span class="hint">Server stopped</span>}
        {isLoading && !isStopped && <span class="hint belated">Waiting for the server</span>}
      </form>
      <Mount element={frame.element} />
    </div>
  );
}
