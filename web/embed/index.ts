// embed.js. It does nothing where there is no page, so a site's server-side build can import it.

import { defineElement } from './element.ts';
import { upgradeBlocks } from './upgrade.ts';

if (globalThis.customElements && !customElements.get('node-example')) {
  defineElement();
  const script = [...document.scripts].find(({ src }) => src === import.meta.url);
  const { selector, ...attributes } = script?.dataset ?? {};
  if (selector) upgradeBlocks(selector, attributes);
}
