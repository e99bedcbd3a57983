import { computed, effect, signal } from '@preact/signals';
import { setting } from '../storage/settings.ts';

export const theme = setting<'system' | 'light' | 'dark'>('theme', 'system');

/** Empty for the registry that the build was made with. */
export const registry = setting('registry', '');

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
