import { fileURLToPath } from 'node:url';

/** The built site, which holds this command too. */
export const dist = fileURLToPath(new URL('.', import.meta.url));
