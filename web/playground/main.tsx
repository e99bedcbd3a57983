import { effect } from '@preact/signals';
import { render } from 'preact';
import { startNavigation } from './app/navigation.ts';
import { notify, reasonOf } from './app/notices.ts';
import { embedded, runtimeState } from './app/runtime.ts';
import { keepOffline } from './offline/register.ts';
import { App } from './ui/app.tsx';

addEventListener('unhandledrejection', ({ reason }) => {
  notify({ text: reasonOf(reason), isError: true, action: { label: 'Reload', run: () => location.reload() } });
});

render(<App />, document.getElementById('app') as HTMLElement);
void startNavigation();

/** A first run, which may be waiting for the runtime, takes less than this. */
const firstRunTime = 1000;

// The rest of the site is downloaded when it slows neither the runtime's download nor its start.
const stopWaiting = effect(() => {
  if (runtimeState.value.status !== 'ready' || embedded) return;
  stopWaiting();
  setTimeout(() => {
    void keepOffline();
    Promise.all([import('./trace/view.tsx'), import('./preview/pane.tsx')]).catch(console.warn);
  }, firstRunTime);
});
