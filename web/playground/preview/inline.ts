// A previewed page has no network, so what its markup refers to is fetched from the sandbox and put into it.
import { init, parse } from 'es-module-lexer/minimal';
import { fromUint8Array, toBase64 } from 'js-base64';
import { contentType } from './client.ts';
import type { PageResponse } from './protocol.ts';

interface Resource {
  type: string;
  bytes: Uint8Array;
}

/** Fetches an absolute URL, or gives undefined if the sandbox does not serve it. */
export type Load = (url: string) => Promise<Resource | undefined>;

type ToUrl = (response: Resource, url: string) => string | Promise<string>;

const cssReference = /@import\s+(?:url\()?['"]?([^'")\s;]+)['"]?\)?|url\(\s*['"]?([^'")#][^'")]*)['"]?\s*\)/g;

export async function readWhole(response: PageResponse): Promise<Resource> {
  return { type: contentType(response), bytes: new Uint8Array(await new Response(response.body).arrayBuffer()) };
}

export const dataUrl = ({ type, bytes }: Resource) =>
  `data:${type.replaceAll(' ', '')};base64,${fromUint8Array(bytes)}`;

const bodyText = ({ bytes }: Resource) => new TextDecoder().decode(bytes);

const textUrl = (type: string, text: string) => `data:${type};charset=utf-8;base64,${toBase64(text)}`;

export async function inlineResources(page: Document, base: string, load: Load): Promise<void> {
  const replace = (selector: string, attribute: string, toUrl: ToUrl) =>
    [...page.querySelectorAll(`${selector}[${attribute}]`)].map(async (element) => {
      const url = URL.parse(element.getAttribute(attribute) ?? '', base)?.href;
      const response = url && (await load(url));
      if (response) element.setAttribute(attribute, await toUrl(response, url));
    });
  const sheetUrl: ToUrl = async (sheet, url) => textUrl('text/css', await inlineCss(bodyText(sheet), [url], load));
  await Promise.all([
    ...replace(':is(script:not([type=module]), img, source, audio, video)', 'src', dataUrl),
    ...replace('link[rel~=stylesheet]', 'href', sheetUrl),
    ...[...page.querySelectorAll('style')].map(async (style) => {
      style.textContent = await inlineCss(style.textContent, [base], load);
    }),
    inlineModules(page, base, load),
  ]);
}

/** `chain` holds the URL of this style sheet, then those of the sheets that imported it. */
async function inlineCss(css: string, chain: string[], load: Load): Promise<string> {
  const replacements = await Promise.all(
    [...css.matchAll(cssReference)].map(async ([whole, imported, linked]) => {
      const url = URL.parse(imported ?? linked ?? '', chain[0])?.href;
      const response = url && !chain.includes(url) && (await load(url));
      if (!response) return whole;
      if (!imported) return `url("${dataUrl(response)}")`;
      return `@import "${textUrl('text/css', await inlineCss(bodyText(response), [url, ...chain], load))}"`;
    }),
  );
  return css.replace(cssReference, () => replacements.shift() as string);
}

/** Modules keep their URLs as names, and an import map supplies their text. That way cycles need no care. */
async function inlineModules(page: Document, base: string, load: Load): Promise<void> {
  const scripts = [...page.querySelectorAll('script[type=module]')];
  if (scripts.length === 0) return;
  await init();
  const ownMap = page.querySelector('script[type=importmap]');
  const aliases = new Map<string, string>(Object.entries(JSON.parse(ownMap?.textContent ?? '{}').imports ?? {}));
  const imports: Record<string, string> = {};
  const seen = new Set<string>();

  async function add(url: string): Promise<void> {
    if (seen.has(url)) return;
    seen.add(url);
    const response = await load(url);
    if (!response) return;
    const isScript = response.type.includes('javascript');
    imports[url] = isScript ? textUrl('text/javascript', await link(bodyText(response), url)) : dataUrl(response);
  }

  async function link(source: string, from: string): Promise<string> {
    let linked = source;
    for (const { n: specifier, s: start, e: end, d: dynamic } of parse(source)[0].toReversed()) {
      if (specifier === undefined) continue;
      const alias = aliases.get(specifier);
      const { href } = alias ? new URL(alias, base) : new URL(specifier, from);
      await add(href);
      const quotes = dynamic >= 0 ? 0 : 1;
      linked = linked.slice(0, start - quotes) + JSON.stringify(href) + linked.slice(end + quotes);
    }
    return linked;
  }

  for (const script of scripts) {
    const src = script.getAttribute('src');
    const source = src ? `import ${JSON.stringify(new URL(src, base).href)};` : script.textContent;
    script.removeAttribute('src');
    script.textContent = await link(source, base);
  }
  ownMap?.remove();
  const text = JSON.stringify({ imports });
  page.head.prepend(Object.assign(page.createElement('script'), { type: 'importmap', text }));
}
