// almostnode's shell imports node:zlib for commands that no benchmark runs.
export const [constants, gunzipSync, gzipSync] = [];
