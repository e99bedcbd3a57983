import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { findProgram } from './browser.ts';
import { startServer } from './server.ts';

/**
 * Opens a page in a stock Firefox, which Playwright cannot drive, until `finished` settles. The page has
 * to report to a server of the test by itself.
 */
export async function visitInFirefox<T>(url: string, profile: string, finished: Promise<T>): Promise<T> {
  const firefox = process.env.FIREFOX ?? findProgram('firefox-esr', 'firefox');
  if (!firefox) throw new Error('Firefox is not on PATH: install it, or set FIREFOX');
  // Whatever Firefox wants from the internet for itself ends here. Loopback addresses bypass a proxy.
  const deadEnd = await startServer((_, response) => response.writeHead(403).end());
  const port = Number(new URL(deadEnd.origin).port);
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
  await mkdir(profile, { recursive: true });
  await writeFile(join(profile, 'user.js'), lines.join('\n'));

  const env = { ...process.env, HOME: profile, TZ: 'UTC' };
  const child = spawn(firefox, ['--headless', '--no-remote', '--profile', profile, url], { env, stdio: 'ignore' });
  const exited = once(child, 'exit');
  process.once('exit', () => child.kill());
  try {
    return await Promise.race([finished, exited.then(() => Promise.reject(new Error('Firefox exited early')))]);
  } finally {
    child.kill();
    await exited;
    await deadEnd.close();
  }
}
