import { readFile } from 'node:fs/promises';
import type { Locator, Page } from '@playwright/test';
import { test as base, expect } from '../../testing/fixtures.ts';
import type { Project } from '../project/project.ts';
import { shareLink } from '../project/share.ts';
import { textFile } from '../project/text.ts';

export { expect };

export function projectOf(files: Record<string, string | Uint8Array>, command = 'node app.js'): Project {
  const toEntry = (data: string | Uint8Array) =>
    typeof data === 'string' ? textFile(data) : { type: 'file' as const, data };
  return { name: 'Test', command, files: new Map(Object.entries(files).map(([path, data]) => [path, toEntry(data)])) };
}

/** The page, as a person uses it. */
export class Playground {
  readonly editor: Locator;
  readonly terminal: Locator;
  readonly status: Locator;

  constructor(readonly page: Page) {
    this.editor = page.locator('.cm-content');
    this.terminal = page.locator('.xterm-rows');
    this.status = page.getByRole('status', { name: 'Runtime' });
  }

  /** Opens a project the way a link would. */
  async open(files: Record<string, string | Uint8Array>, command?: string): Promise<void> {
    await this.page.goto(`./${new URL(await shareLink(projectOf(files, command), 'file:///')).hash}`);
    await expect(this.button('Projects: Test')).toBeVisible();
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  file(name: string): Locator {
    return this.page.getByRole('treeitem', { name, exact: true });
  }

  async choose(menu: string | RegExp, item: string | RegExp): Promise<void> {
    await this.page.getByRole('button', { name: menu }).click();
    await this.page.locator('.menu:popover-open').getByText(item, { exact: true }).click();
  }

  /** Fills in Settings' limits, by label. */
  async setLimits(limits: Record<string, string>): Promise<void> {
    await this.choose('More', 'Settings');
    await this.page.getByText('Limits', { exact: true }).click();
    for (const [label, value] of Object.entries(limits)) await this.page.getByLabel(label).fill(value);
    await this.button('Done').click();
  }

  async download(item: string): Promise<{ path: string; bytes: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.choose('More', item)]);
    const path = test.info().outputPath(download.suggestedFilename());
    await download.saveAs(path);
    return { path, bytes: await readFile(path) };
  }

  async replaceText(text: string): Promise<void> {
    await this.editor.press('ControlOrMeta+a');
    await this.page.keyboard.insertText(text);
  }

  async createFile(path: string, text: string): Promise<void> {
    await this.button('New file').click();
    await this.page.getByLabel('Path of the new file').fill(path);
    await this.page.keyboard.press('Enter');
    await expect(this.editor).toHaveAttribute('aria-label', `Contents of ${path}`);
    await this.replaceText(text);
  }

  /** Types a line into the terminal. */
  async enter(line: string): Promise<void> {
    await this.page.getByLabel('Terminal input').focus();
    await this.page.keyboard.insertText(line);
    await this.page.keyboard.press('Enter');
  }

  /** Types a command, and waits for it to end. */
  async command(line: string): Promise<void> {
    await this.enter(line);
    await this.finished();
  }

  finished(): Promise<void> {
    return expect(this.status).toHaveText(/Ready|Exit code/, { timeout: 90_000 });
  }

  saved(): Promise<void> {
    return expect(this.page.locator('.save-state')).toHaveAttribute('data-status', 'saved');
  }

  async trace(): Promise<void> {
    await this.button('Trace').click();
    await expect(this.page.getByRole('slider')).toBeVisible({ timeout: 90_000 });
  }

  /** Waits until the service worker holds the site. */
  async keptOffline(): Promise<void> {
    await this.page.waitForFunction(() => navigator.serviceWorker.controller);
  }
}

/** A test with the page object. It fails if the page throws. Service workers are off unless a test allows them. */
export const test = base.extend<{ playground: Playground }>({
  serviceWorkers: 'block',
  playground: async ({ page }, use) => {
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    await use(new Playground(page));
    expect(errors).toEqual([]);
  },
});
