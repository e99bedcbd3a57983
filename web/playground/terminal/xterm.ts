import { FitAddon } from '@xterm/addon-fit';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import { type ITheme, Terminal } from '@xterm/xterm';
import styles from '@xterm/xterm/css/xterm.css' with { type: 'text' };
import { type LinkTargets, linkProvider } from './links.ts';

export interface TerminalHost extends LinkTargets {
  input(data: string): void;
  resized(columns: number, rows: number): void;
  /** Whether Tab has anything to complete. If not, it moves the focus on. */
  wantsTab(): boolean;
}

/** Starts xterm.js in an element, and keeps it as large as that. */
export function openXterm(element: HTMLElement, host: TerminalHost): Terminal {
  const terminal = new Terminal({
    allowProposedApi: true,
    convertEol: true,
    cursorStyle: 'bar',
    cursorWidth: 2,
    fontFamily: getComputedStyle(element).getPropertyValue('--ng-mono'),
    fontSize: 13,
    lineHeight: 1.25,
    minimumContrastRatio: 4.5,
    scrollback: 10_000,
    // A program's own hyperlinks (OSC 8) could lead anywhere.
    linkHandler: { activate() {} },
  });
  const fit = new FitAddon();
  terminal.loadAddon(fit);
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = '11';
  terminal.registerLinkProvider(linkProvider(() => terminal.buffer.active, host));
  terminal.onData(host.input);
  terminal.onResize(({ cols, rows }) => host.resized(cols, rows));
  terminal.attachCustomKeyEventHandler(({ key, ctrlKey, shiftKey }) => {
    if (key === 'Tab') return !shiftKey && host.wantsTab();
    const isCopy = ctrlKey && key === 'c' && terminal.hasSelection();
    return !isCopy && !(ctrlKey && key === 'v');
  });
  element.append(Object.assign(document.createElement('style'), { textContent: styles }));
  terminal.open(element);
  const refit = () => element.clientHeight > 0 && fit.fit();
  new ResizeObserver(refit).observe(element);
  refit();
  return terminal;
}

/** xterm.js cannot read CSS variables, so this resolves the page's colours for a scheme. */
export function pageTheme(colorScheme: string): ITheme {
  const probe = document.body.appendChild(document.createElement('span'));
  probe.style.colorScheme = colorScheme;
  const colour = (name: string) => {
    probe.style.color = `var(--ng-${name})`;
    return getComputedStyle(probe).color;
  };
  const theme: ITheme = {
    background: colour('surface'),
    foreground: colour('text'),
    cursor: colour('accent'),
    selectionBackground: colour('selection'),
    brightBlack: colour('muted'),
  };
  const hues = { Red: 'danger', Green: 'green', Yellow: 'warning', Blue: 'blue', Magenta: 'purple', Cyan: 'accent' };
  for (const [hue, name] of Object.entries(hues)) {
    Object.assign(theme, { [hue.toLowerCase()]: colour(name), [`bright${hue}`]: colour(name) });
  }
  probe.remove();
  return theme;
}
