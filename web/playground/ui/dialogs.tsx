import { useEffect, useState } from 'preact/hooks';
import { notify, reasonOf, reporting } from '../app/notices.ts';
import { embedded } from '../app/runtime.ts';
import type { Workspace } from '../app/workspace.ts';
import { shareLink } from '../project/share.ts';
import { Dialog } from './controls.tsx';
import { Settings } from './settings.tsx';

interface Props {
  workspace: Workspace;
  onClose(): void;
}

export const modifier = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

export const dialogs = { share: Share, rename: Rename, settings: Settings, shortcuts: Shortcuts };

export type DialogName = keyof typeof dialogs;

function Share({ workspace, onClose }: Props) {
  const [link, setLink] = useState('');
  const [problem, setProblem] = useState('');
  useEffect(() => {
    shareLink(workspace.snapshot(), location.href).then(setLink, (error) => setProblem(reasonOf(error)));
  }, [workspace]);
  const copy = () =>
    reporting('The link could not be copied.', async () => {
      await navigator.clipboard.writeText(link);
      notify({ text: 'Link copied.' });
    });
  return (
    <Dialog title="Share this project" {...{ onClose }} onSubmit={copy}>
      {problem ? (
        <p role="alert">{problem} Download it as a zip or as one HTML file instead.</p>
      ) : (
        <>
          <input aria-label="Link" readOnly value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
          <p>
            The link holds the files as they are now; nothing is uploaded. Installed packages are left out, and{' '}
            <code>npm install</code> brings them back.
          </p>
          {workspace.files.get('.env') && (
            <p>
              It holds <code>.env</code> too, which whoever has the link can read.
            </p>
          )}
          {embedded && <p>It opens only where this HTML file is, at the same address.</p>}
          <button type="submit" class="primary" disabled={!link}>
            Copy link
          </button>
        </>
      )}
    </Dialog>
  );
}

function Rename({ workspace, onClose }: Props) {
  const rename = (fields: FormData) => workspace.changeDetails({ name: String(fields.get('name')).trim() });
  return (
    <Dialog title="Rename this project" {...{ onClose }} onSubmit={rename}>
      <input name="name" aria-label="Name" defaultValue={workspace.name.peek()} required pattern=".*\S.*" />
      <button type="submit" class="primary">
        Rename
      </button>
    </Dialog>
  );
}

const shortcuts = {
  Run: `${modifier}+Enter`,
  Trace: `${modifier}+Shift+Enter`,
  Stop: `${modifier}+.`,
  'Go to the terminal': `${modifier}+\``,
  'Leave the terminal': 'Shift+Tab',
  'Leave the editor': 'Esc, then Tab',
  'Find and replace': `${modifier}+F`,
  'Complete code': 'Ctrl+Space',
  'Rename or move a file': 'F2',
  'Delete a file, close a tab': 'Delete',
  'Step through a trace': '← →',
  'Play a trace': 'Space',
};

function Shortcuts({ onClose }: Props) {
  return (
    <Dialog title="Keyboard shortcuts" {...{ onClose }}>
      <dl>
        {Object.entries(shortcuts).map(([action, keys]) => (
          <div key={action}>
            <dt>{action}</dt>
            <dd>
              <kbd>{keys}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
