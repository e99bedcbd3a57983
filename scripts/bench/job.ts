/** A program to time. Its entry is app.js. */
export interface Job {
  files: Record<string, string>;
  env: Record<string, string>;
}

/** Sets a job up, and returns a function that runs it afresh and gives its output once it is that long. */
export type Engine = (job: Job) => Promise<(outputLength: number) => Promise<string>>;
