export type CodedError = Error & { code?: string };

export function codedError(code: string | undefined, message: string, cause?: unknown): CodedError {
  return Object.assign(new Error(message, cause === undefined ? {} : { cause }), { code });
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Calls each listener, in such a way that one which throws is reported and disturbs nothing. */
export function notify<T>(listeners: Iterable<(value: T) => void>, value: T): void {
  for (const listener of [...listeners]) {
    try {
      listener(value);
    } catch (error) {
      queueMicrotask(() => {
        throw error;
      });
    }
  }
}
