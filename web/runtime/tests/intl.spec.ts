import { readFileSync } from 'node:fs';
import { expect, test } from './page.ts';

test.use({ locale: 'de-DE', timezoneId: 'Asia/Tokyo' });

const program = `
  const { locale, timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  console.log(locale, timeZone, new Date(0).getHours(), (1234.5).toLocaleString(), (0.5).toLocaleString('tlh'));`;

const settings = [
  { name: "the browser's locale and zone do not show", env: {}, want: 'en-US UTC 0 1,234.5 0.5\n' },
  {
    name: 'LANG and TZ set the locale and the zone',
    env: { LANG: 'pt_BR.UTF-8', TZ: 'America/Lima' },
    want: 'pt-BR America/Lima 19 1.234,5 0,5\n',
  },
];

for (const { name, env, want } of settings) {
  test(name, async ({ page }) => {
    const stdout = await page.evaluate(
      async ({ program, env }) => {
        const box = await nodeglass.createSandbox({ files: { 'app.js': program } });
        return (await box.run('node app.js', { env: env as Record<string, string> }).done).stdout;
      },
      { program, env },
    );
    expect(stdout).toBe(want);
  });
}

test('no wrong argument to what is borrowed from the browser causes a Go panic', async ({ page }) => {
  const read = (name: string) => readFileSync(`wasm/sandbox/testdata/${name}.js`, 'utf8');
  const { exitCode, stdout, stderr } = await page.evaluate(
    async (files) => {
      const box = await nodeglass.createSandbox({ files });
      return box.run('node misuse.js Intl && node misuse.js a-locale').done;
    },
    { 'misuse.js': read('misuse'), 'samples.js': read('misuse-samples') },
  );
  expect([exitCode, stderr]).toEqual([0, '']);
  expect(stdout).toContain('.containing\n');
});
