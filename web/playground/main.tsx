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

// The rest of the page waits for the runtime, so as not to slow its download.
const stopWaiting = effect(() => {
  if (runtimeState.value.status !== 'ready' || embedded) return;
  stopWaiting();
  void keepOffline();
  Promise.all([import('./trace/view.tsx'), import('./preview/pane.tsx')]).catch(console.warn);
});
