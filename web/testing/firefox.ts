import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { findProgram } from './browser.ts';
import { startServer } from './server.ts';

/**
 * Opens a page in a stock Firefox, which Playwright cannot drive, until `finished` settles. The page has
 * to report to a server of the test by itself. If $WEBKIT names WebKitGTK's MiniBrowser, that stands in for Firefox.
 */
export async function visitInFirefox<T>(url: string, profile: string, finished: Promise<T>): Promise<T> {
  const webkit = process.env.WEBKIT;
  const browser = webkit ?? process.env.FIREFOX ?? findProgram('firefox-esr', 'firefox');
  if (!browser) throw new Error('Firefox is not on PATH: install it, or set FIREFOX');
  // Whatever the browser wants from the internet for itself ends here. Loopback addresses bypass the proxy.
  const deadEnd = await startServer((_, response) => response.writeHead(403).end());
  await mkdir(profile, { recursive: true });
  const flags = webkit
    ? [`--proxy=${deadEnd.origin}`, '--ignore-host=127.0.0.1']
    : await setUpFirefox(profile, Number(new URL(deadEnd.origin).port));

  const env = { ...process.env, HOME: profile, TZ: 'UTC' };
  const child = spawn(browser, [...flags, url], { env, stdio: 'ignore' });
  const exited = once(child, 'exit');
  process.once('exit', () => child.kill());
  try {
    return await Promise.race([finished, exited.then(() => Promise.reject(new Error(`${browser} exited early`)))]);
  } finally {
    child.kill();
    await exited;
    await deadEnd.close();
  }
}

/** Writes the profile's preferences, and returns the flags that use it. */
async function setUpFirefox(profile: string, port: number): Promise<string[]> {
  const preferences = {
    'network.proxy.type': 1,
    'network.proxy.http': '127.0.0.1',
    'network.proxy.http_port': port,
    'network.proxy.ssl': '127.0.0.1',
    'network.proxy.ssl_port': port,
    'network.proxy.allow_bypass': false,
    'network.proxy.failover_direct': false,
    'network.dns.disabled': true,
    'network.trr.mode': 5,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
    'datareporting.policy.dataSubmissionEnabled': false,
  };
  const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
  await writeFile(join(profile, 'user.js'), lines.join('\n'));
  return ['--headless', '--no-remote', '--profile', profile];
}
