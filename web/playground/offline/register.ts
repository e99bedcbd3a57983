import { notify } from '../app/notices.ts';

/** Has the service worker keep the site for offline use. Where that is not allowed, the page works without it. */
export async function keepOffline(): Promise<void> {
  try {
    const { serviceWorker } = navigator;
    if (serviceWorker.controller) {
      // This tab has the current release, so the worker may drop older ones.
      serviceWorker.controller.postMessage('current');
      serviceWorker.oncontrollerchange = () =>
        notify({
          text: 'A new version is ready.',
          lasts: true,
          action: { label: 'Reload', run: () => location.reload() },
        });
    }
    await serviceWorker.register('service-worker.js');
  } catch (error) {
    console.warn('nodeglass will not be available offline:', error);
  }
}
