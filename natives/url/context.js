// Where the parts of a URL lie in its href. Node shows this under showHidden, and so for %o.

const OMITTED = 2 ** 32 - 1;
const SCHEME_TYPES = ['http:', 'other', 'https:', 'ws:', 'ftp:', 'wss:', 'file:'];

const orOmitted = (index) => (index < 0 ? OMITTED : index);

class URLContext {
  constructor({ href, protocol, username, password, hostname, port, pathname }) {
    const authority = protocol.length + (href.startsWith('//', protocol.length) ? 2 : 0);
    const hostStart = authority + username.length + (password ? password.length + 1 : 0);
    const resource = href.split('#')[0];
    const type = SCHEME_TYPES.indexOf(protocol);
    Object.assign(this, {
      href,
      protocol_end: protocol.length,
      username_end: authority + username.length,
      host_start: hostStart,
      host_end: hostStart + hostname.length + (username || password ? 1 : 0),
      pathname_start: resource.split('?')[0].length - pathname.length,
      search_start: orOmitted(resource.indexOf('?')),
      hash_start: orOmitted(href.indexOf('#')),
      port: port ? Number(port) : OMITTED,
      scheme_type: type < 0 ? SCHEME_TYPES.indexOf('other') : type,
    });
  }

  get hasPort() {
    return this.port !== OMITTED;
  }

  get hasSearch() {
    return this.search_start !== OMITTED;
  }

  get hasHash() {
    return this.hash_start !== OMITTED;
  }
}

module.exports = { URLContext };
