import { computed, effect, signal } from '@preact/signals';
import { defaultLimits, type SandboxOptions } from '../../runtime/index.ts';
import { StoredNumbers } from '../storage/local.ts';
import { setting } from '../storage/settings.ts';

export const theme = setting<'system' | 'light' | 'dark'>('theme', 'system');

/** Empty for the registry that the build was made with. */
export const registry = setting('registry', '');

/** The origins that programs may fetch from, one a line. */
export const allowedOrigins = setting('allowed-origins', '');

export const sandboxLimits = new StoredNumbers('limit', defaultLimits);

export const wordsOf = (text: string): string[] => text.match(/\S+/g) ?? [];

/** What a sandbox may reach and use. Only the person decides that: no part of it comes from a project. */
export function sandboxOptions(): SandboxOptions {
  return { registry: registry.value || true, network: wordsOf(allowedOrigins.value), limits: sandboxLimits.values };
}

export const screenReader = setting<'on' | 'off'>('screen-reader', 'off');

/** The terminal's commands, oldest first, joined by NUL. */
export const commandHistory = setting('history', '');

export const lastProject = setting('last-project', '');

const darkQuery = matchMedia('(prefers-color-scheme: dark)');
const systemIsDark = signal(darkQuery.matches);
darkQuery.onchange = ({ matches }) => {
  systemIsDark.value = matches;
};

export const colourScheme = computed(() => {
  if (theme.value !== 'system') return theme.value;
  return systemIsDark.value ? 'dark' : 'light';
});

effect(() => {
  document.documentElement.style.colorScheme = colourScheme.value;
});
