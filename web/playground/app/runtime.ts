import { signal } from '@preact/signals';
import { preload } from '../../runtime/index.ts';
import { readSingleFile } from '../offline/single-file.ts';
import { reasonOf } from './notices.ts';

export type RuntimeState =
  { status: 'loading'; fraction: number } | { status: 'ready' } | { status: 'failed'; reason: string };

/** What the page carries if it is a single HTML file. */
export const embedded = readSingleFile();

export const runtimeState = signal<RuntimeState>({ status: 'loading', fraction: 0 });

/** Downloads and compiles the runtime. After a failure, calling it again tries again. */
export async function loadRuntime(): Promise<void> {
  if (runtimeState.peek().status === 'failed') runtimeState.value = { status: 'loading', fraction: 0 };
  try {
    await preload({
      assets: embedded?.runtime,
      onProgress({ loaded, total }) {
        runtimeState.value = { status: 'loading', fraction: loaded / total };
      },
    });
    runtimeState.value = { status: 'ready' };
  } catch (error) {
    runtimeState.value = { status: 'failed', reason: reasonOf(error) };
    throw error;
  }
}
