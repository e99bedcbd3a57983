import { checkOrigin, defaultRegistry } from '../../runtime/settings.ts';
import { reasonOf } from '../app/notices.ts';
import { allowedOrigins, registry, sandboxOptions, screenReader, theme, wordsOf } from '../app/preferences.ts';
import type { Workspace } from '../app/workspace.ts';
import { Dialog } from './controls.tsx';
import { LimitFields, saveLimits } from './limit-fields.tsx';

export function Settings({ workspace, onClose }: { workspace: Workspace; onClose(): void }) {
  const save = (fields: FormData) => {
    const before = JSON.stringify(sandboxOptions());
    screenReader.value = fields.has('screen-reader') ? 'on' : 'off';
    registry.value = String(fields.get('registry'));
    allowedOrigins.value = originsIn(String(fields.get('origins'))).join('\n');
    saveLimits(fields);
    // The editor may now be able to open a file that it refused.
    workspace.revision.value++;
    if (JSON.stringify(sandboxOptions()) === before) return;
    workspace.shell.stop();
    workspace.machine.stop();
  };
  const chooseTheme = (event: Event) => {
    theme.value = (event.target as HTMLSelectElement).value as typeof theme.value;
  };
  return (
    <Dialog title="Settings" {...{ onClose }} onSubmit={save}>
      <label>
        npm registry
        <input
          name="registry"
          type="url"
          pattern="https?://.*"
          defaultValue={registry.peek()}
          placeholder={defaultRegistry}
        />
      </label>
      <label>
        Allowed origins
        <textarea
          name="origins"
          rows={2}
          spellcheck={false}
          autocapitalize="off"
          defaultValue={allowedOrigins.peek()}
          placeholder="None. One a line, such as https://api.example.com"
          onInput={({ currentTarget }) => validateOrigins(currentTarget)}
        />
      </label>
      <p>
        Every project that you run in this browser, a stranger’s too, can fetch from these origins and send its files to
        them.
      </p>
      <label>
        Theme
        <select value={theme.value} onChange={chooseTheme}>
          <option value="system">Same as the system</option>
          <option value="light">Light</option>
          <option value="dark">Dark</option>
        </select>
      </label>
      <label>
        <input type="checkbox" name="screen-reader" defaultChecked={screenReader.peek() === 'on'} /> Let screen readers
        read the terminal
      </label>
      <LimitFields />
      <p>Changing the registry, the origins or a limit on programs stops running programs.</p>
      <button type="submit" class="primary">
        Done
      </button>
    </Dialog>
  );
}

const originsIn = (text: string) => wordsOf(text).map((word) => checkOrigin(word, 'This list'));

function validateOrigins(field: HTMLTextAreaElement): void {
  try {
    originsIn(field.value);
    field.setCustomValidity('');
  } catch (error) {
    field.setCustomValidity(reasonOf(error));
  }
}
