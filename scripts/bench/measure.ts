import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Browser, Page } from '@playwright/test';
import type { Engine, Job } from './job.ts';

/** Milliseconds for the first run in a new page, and the median of the runs after it. */
export interface Timing {
  first: number;
  again: number;
}

/** An engine in the browser runs a job again at least this often, and then goes on until either of the other two is reached. */
const reruns = { least: 5, most: 40, ms: 1000 };
export const realNode = process.env.NODE ?? 'node';

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

const summarize = ([first = Number.NaN, ...rest]: number[]): Timing => ({ first, again: median(rest) });

/** Runs a job on real Node. Its start-up is left out unless `withStartUp` is set. */
export function timeOnNode({ files, env }: Job, withStartUp: boolean): Timing & { output: string } {
  const cwd = mkdtempSync(join(tmpdir(), 'nodeglass-bench-'));
  const stopwatch = `const start = performance.now(); process.on('exit', () => process._rawDebug(performance.now() - start));`;
  for (const [name, text] of Object.entries({ ...files, 'stopwatch.js': stopwatch })) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  let output = '';
  const times = Array.from({ length: 1 + reruns.least }, () => {
    const start = performance.now();
    const run = spawnSync(realNode, ['-r', './stopwatch.js', 'app.js'], {
      cwd,
      env: { ...process.env, ...env },
      maxBuffer: 1 << 28,
    });
    if (run.status !== 0) throw new Error(`${realNode} failed: ${run.stderr}`);
    output = String(run.stdout);
    return withStartUp ? performance.now() - start : Number(run.stderr);
  });
  rmSync(cwd, { recursive: true });
  return { ...summarize(times), output };
}

/** Opens a page with an empty cache, in which only the benchmark's own server can be reached. */
export async function withPage<T>(browser: Browser, use: (page: Page) => Promise<T>): Promise<T> {
  const page = await browser.newPage();
  try {
    return await use(page);
  } finally {
    await page.close();
  }
}

/** Runs a job on an engine in the browser. It gives no timing if the engine fails or its output is wrong. */
export async function timeInPage(page: Page, engine: string, job: Job, wanted: string, count?: number) {
  const runs = count ? { least: count - 1, most: 0, ms: 0 } : reruns;
  const result = await page.evaluate(
    async ([path, job, wanted, runs]) => {
      const start = performance.now();
      const { prepare }: { prepare: Engine } = await import(path);
      const run = await prepare(job);
      const ends = [performance.now()];
      const hasTime = () => ends.length <= 1 + runs.most && performance.now() - (ends[1] ?? 0) < runs.ms;
      while (ends.length <= 1 + runs.least || hasTime()) {
        if ((await run(wanted.length).catch(String)) !== wanted) return undefined;
        ends.push(performance.now());
      }
      return { setUp: (ends[0] ?? 0) - start, times: ends.slice(1).map((end, i) => end - (ends[i] ?? 0)) };
    },
    [`/${engine}.js`, job, wanted, runs] as const,
  );
  return result && { ...summarize(result.times), setUp: result.setUp };
}
