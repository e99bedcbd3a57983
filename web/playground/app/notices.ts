import { signal } from '@preact/signals';

export interface Notice {
  text: string;
  isError?: boolean;
  /** Whether it stays until it is dismissed. Errors do. */
  lasts?: boolean;
  action?: { label: string; run(): void };
}

const shownFor = 10_000;
const mostShown = 4;

export const notices = signal<Notice[]>([]);

export function notify(notice: Notice): void {
  notices.value = [...notices.peek().filter(({ text }) => text !== notice.text), notice].slice(-mostShown);
  if (!notice.lasts && !notice.isError) setTimeout(() => dismiss(notice), shownFor);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

/** Some DOM exceptions, such as that of a full store, have only a name. */
export const reasonOf = (error: unknown) => (error instanceof Error ? error.message || error.name : String(error));

/** Says what is going on, if the work takes long enough for a person to wonder. */
export function announcing<Result>(text: string, work: Promise<Result>): Promise<Result> {
  const notice = { text, lasts: true };
  const timer = setTimeout(() => notify(notice), 300);
  return work.finally(() => {
    clearTimeout(timer);
    dismiss(notice);
  });
}

/** Runs an action. If it fails, the person reads `failure`, then the reason. */
export async function reporting<Result>(
  failure: string,
  action: () => Result | Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await action();
  } catch (error) {
    notify({ text: `${failure} ${reasonOf(error)}`, isError: true });
    return undefined;
  }
}
