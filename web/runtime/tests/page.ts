import type { Page } from '@playwright/test';
import { test as base } from '../../testing/fixtures.ts';

export { expect } from '@playwright/test';

declare global {
  /** The built library, in a page that `openLibrary` has prepared. */
  var nodeglass: typeof import('../index.ts');
}

async function openLibrary(page: Page): Promise<void> {
  await page.goto('blank.html');
  await page.evaluate(async () => {
    globalThis.nodeglass = await import(new URL('nodeglass.js', location.href).href);
  });
}

/** Tests whose page has the library as the global `nodeglass`. */
export const test = base.extend({
  page: async ({ page }, use) => {
    await openLibrary(page);
    await use(page);
  },
});
