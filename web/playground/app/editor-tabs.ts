import { batch, computed, signal } from '@preact/signals';
import type { LineMark } from '../editor/marks.ts';

/** Which files are open, which is shown, and what is pointed out in it. */
export class EditorTabs {
  readonly active = signal<string | undefined>(undefined);
  readonly mark = signal<(LineMark & { path: string }) | undefined>(undefined);
  /** A request to move the focus, and perhaps the cursor, into the editor. */
  readonly focus = signal<{ line?: number; column?: number } | undefined>(undefined);
  readonly #kept = signal<string[]>([]);

  /** A file that is only being shown, as a trace shows many, has a tab until the next one is. */
  readonly paths = computed(() => [...new Set([...this.#kept.value, this.active.value ?? []].flat())]);

  open(path: string): void {
    batch(() => {
      if (!this.#kept.value.includes(path)) this.#kept.value = [...this.#kept.value, path];
      this.active.value = path;
    });
  }

  /** Shows a line without taking the focus. */
  point(path: string, mark: LineMark): void {
    batch(() => {
      this.active.value = path;
      this.mark.value = { ...mark, path };
    });
  }

  closeWhere(test: (path: string) => boolean): void {
    const [paths, active] = [this.paths.value, this.active.value];
    if (!paths.some(test)) return;
    const left = paths.filter((path) => !test(path));
    batch(() => {
      this.#kept.value = left;
      if (active && test(active)) this.active.value = left[Math.min(paths.indexOf(active), left.length - 1)];
    });
  }

  rename(rename: (path: string) => string): void {
    batch(() => {
      this.#kept.value = this.#kept.value.map(rename);
      this.active.value &&= rename(this.active.value);
    });
  }
}
