import { notify } from '../app/notices.ts';

/** Has the service worker keep the site for offline use. Where that is not allowed, the page works without it. */
export async function keepOffline(): Promise<void> {
  try {
    const { serviceWorker } = navigator;
    // The worker is told which script this tab runs, and answers only if it has a newer one.
    const introduce = () => serviceWorker.controller?.postMessage(import.meta.url);
    const action = { label: 'Reload', run: () => location.reload() };
    serviceWorker.onmessage = () => notify({ text: 'A new version is ready.', lasts: true, action });
    serviceWorker.oncontrollerchange = introduce;
    introduce();
    await serviceWorker.register('service-worker.js');
  } catch (error) {
    console.warn('nodeglass will not be available offline:', error);
  }
}
