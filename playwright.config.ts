import { defineConfig } from '@playwright/test';
import { chromiumLaunchOptions } from './web/testing/browser.ts';

export default defineConfig({
  testDir: 'web',
  testMatch: '**/*.spec.ts',
  forbidOnly: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: { launchOptions: chromiumLaunchOptions(), timezoneId: 'UTC', locale: 'en-US' },
});
