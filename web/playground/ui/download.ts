/** Hands a file to the browser to save. */
export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // Some browsers read the URL only after asking where to save.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
