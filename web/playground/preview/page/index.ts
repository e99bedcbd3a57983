// Runs first in every previewed page, and turns its links, forms and requests into messages to the playground.
// It has no more rights than the page.
import { EventSource } from 'eventsource';
import { mended } from './address.ts';
import { isInline, sandboxFetch, tell } from './exchange.ts';
import { followLinksAndForms } from './navigation.ts';
import { provideStorage } from './storage.ts';
import { SandboxSocket } from './websocket.ts';
import { SandboxRequest } from './xhr.ts';

class SandboxEvents extends EventSource {
  constructor(address: string | URL, init?: EventSourceInit) {
    super(mended(address), init);
  }
}

tell({ kind: 'started' });
Object.assign(window, {
  fetch: sandboxFetch,
  XMLHttpRequest: SandboxRequest,
  WebSocket: SandboxSocket,
  EventSource: SandboxEvents,
});
followLinksAndForms();
provideStorage();

// Browsers ignore `autofocus` in a frame of another origin. It is honoured once the page has been given the keyboard.
addEventListener('DOMContentLoaded', () => {
  const autofocus = () => document.querySelector<HTMLElement>('[autofocus]')?.focus({ preventScroll: true });
  if (document.hasFocus()) autofocus();
  else addEventListener('focus', autofocus, { once: true });
});

// An image that a script adds is refused by the frame's policy, and gets a second try through the sandbox.
const retryImage = async ({ target: image }: Event) => {
  if (!(image instanceof HTMLImageElement) || isInline(image.src)) return;
  const response = await fetch(image.src);
  if (response.ok) image.src = URL.createObjectURL(await response.blob());
};
addEventListener('error', retryImage, true);
