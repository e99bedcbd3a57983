import { X } from 'lucide-preact';
import { dismiss, notices, reasonOf } from '../app/notices.ts';
import { runtimeState } from '../app/runtime.ts';
import { downloadZip } from '../app/transfers.ts';
import type { Workspace } from '../app/workspace.ts';
import { IconButton } from './controls.tsx';

/** Faults that last until they are mended. */
export function Banners({ workspace }: { workspace: Workspace }) {
  const [runtime, save] = [runtimeState.value, workspace.autosave.state.value];
  return (
    <>
      {runtime.status === 'failed' && (
        <div class="banner" role="alert">
          <p>{runtime.reason}</p>
          <button type="button" onClick={() => workspace.machine.sandbox().catch(console.warn)}>
            Try again
          </button>
        </div>
      )}
      {save.status === 'failed' && (
        <div class="banner" role="alert">
          <p>Your changes are not saved: {explainStorage(save.error)}</p>
          <button type="button" onClick={() => workspace.autosave.flush()}>
            Try again
          </button>
          <button type="button" onClick={() => downloadZip(workspace)}>
            Download as zip
          </button>
        </div>
      )}
    </>
  );
}

function explainStorage(error: unknown): string {
  const { name } = Object(error);
  if (name === 'QuotaExceededError') return 'this browser’s storage is full. Delete a project or some large files.';
  if (name === 'VersionError') return 'a newer version of nodeglass has taken over this browser’s storage.';
  return `this browser refused to store them (${reasonOf(error)}).`;
}

export function Notices() {
  return (
    <div class="notices" role="log" aria-label="Notices">
      {notices.value.map((notice) => {
        const act = () => {
          dismiss(notice);
          notice.action?.run();
        };
        return (
          <div key={notice} class="notice" role={notice.isError ? 'alert' : undefined}>
            <p>{notice.text}</p>
            {notice.action && (
              <button type="button" onClick={act}>
                {notice.action.label}
              </button>
            )}
            <IconButton icon={X} label="Dismiss" onClick={() => dismiss(notice)} />
          </div>
        );
      })}
    </div>
  );
}
