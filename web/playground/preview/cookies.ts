export interface Cookie {
  name: string;
  value: string;
  path: string;
  /** Milliseconds since 1970, if it does not last for the whole session. */
  expires?: number;
  isHttpOnly: boolean;
}

const isAt = ({ path }: Cookie, pathname: string) =>
  pathname === path || pathname.startsWith(path.replace(/\/?$/, '/'));

/** The cookies of the sandbox's servers. As in a browser, ports share them. */
export class CookieJar {
  constructor(public cookies: Cookie[] = []) {}

  /** The ones that scripts may see. */
  get visible(): Cookie[] {
    return this.cookies.filter(({ isHttpOnly }) => !isHttpOnly);
  }

  /** The value of the Cookie header for an address. */
  header(url: string): string {
    const { pathname } = new URL(url);
    return this.cookies
      .filter((cookie) => isAt(cookie, pathname) && !(Number(cookie.expires) <= Date.now()))
      .sort((a, b) => b.path.length - a.path.length)
      .map(({ name, value }) => `${name}=${value}`)
      .join('; ');
  }

  /** Takes a Set-Cookie line that came from an address. */
  keep(line: string, url: string): void {
    const [, name = '', value = ''] = /^\s*([^=;]*?)\s*=([^;]*)/.exec(line) ?? [];
    if (!name) return;
    const attribute = (key: string) => new RegExp(`;\\s*${key}=([^;]*)`, 'i').exec(line)?.[1]?.trim();
    const [maxAge, date] = [attribute('max-age'), attribute('expires')];
    const cookie: Cookie = {
      name,
      value: value.trim(),
      path: attribute('path') || new URL(url).pathname.replace(/\/[^/]*$/, '') || '/',
      expires: maxAge ? Date.now() + Number(maxAge) * 1000 : Date.parse(date ?? ''),
      isHttpOnly: /;\s*httponly\s*(;|$)/i.test(line),
    };
    if (Number.isNaN(cookie.expires)) cookie.expires = undefined;
    const index = this.cookies.findIndex((other) => other.name === name && other.path === cookie.path);
    this.cookies[index < 0 ? this.cookies.length : index] = cookie;
  }
}
