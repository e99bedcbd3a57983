/** A page's `location` is about:srcdoc, so an address that is made from its parts has no host, or "null" for an origin. */
const ownOrigin = /^(null|about:\/\/|wss?:\/\/:?)(?=$|[/?])\/?/;

/** Makes such an address relative to the page's server, which is what it meant. */
export const mended = (address: string | URL) => String(address).replace(ownOrigin, '/');
