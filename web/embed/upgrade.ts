import { create } from './dom.ts';

/** Makes an example of each code block that matches a selector, now and as the page changes. */
export function upgradeBlocks(selector: string, attributes: DOMStringMap): void {
  const upgrade = () => {
    for (const match of document.querySelectorAll(selector)) {
      if (match.closest('node-example')) continue;
      const block = match.closest('pre') ?? match;
      const example = document.createElement('node-example');
      for (const [name, value = ''] of Object.entries(attributes)) example.setAttribute(name, value);
      block.before(example);
      example.append(create('div', {}, block));
    }
  };
  upgrade();
  new MutationObserver(upgrade).observe(document.documentElement, { childList: true, subtree: true });
}
