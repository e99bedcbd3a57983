const { kClone } = require('internal/clone');
const { invalidThis } = require('internal/errors');

// Each legacy code, from 1 on: the name of its constant, and the name of the exceptions that have it.
const LEGACY = `INDEX_SIZE:IndexSize DOMSTRING_SIZE:DOMStringSize HIERARCHY_REQUEST:HierarchyRequest
WRONG_DOCUMENT:WrongDocument INVALID_CHARACTER:InvalidCharacter NO_DATA_ALLOWED:NoDataAllowed
NO_MODIFICATION_ALLOWED:NoModificationAllowed NOT_FOUND:NotFound NOT_SUPPORTED:NotSupported
INUSE_ATTRIBUTE:InUseAttribute INVALID_STATE:InvalidState SYNTAX:Syntax INVALID_MODIFICATION:InvalidModification
NAMESPACE:Namespace INVALID_ACCESS:InvalidAccess VALIDATION:Validation TYPE_MISMATCH:TypeMismatch SECURITY:Security
NETWORK:Network ABORT:Abort URL_MISMATCH:URLMismatch QUOTA_EXCEEDED:QuotaExceeded TIMEOUT:Timeout
INVALID_NODE_TYPE:InvalidNodeType DATA_CLONE:DataClone`;

const codes = new Map();

// Makes `this` a real error, with a stack that starts where the subclass was constructed.
function NativeError() {
  return Reflect.construct(Error, [], new.target);
}

class DOMException extends NativeError {
  #message;
  #name;

  constructor(message = '', options = 'Error') {
    super();
    this.#message = `${message}`;
    if (typeof options === 'object' && options !== null) {
      this.#name = `${options.name}`;
      if ('cause' in options) {
        Object.defineProperty(this, 'cause', { value: options.cause, writable: true, configurable: true });
      }
    } else {
      this.#name = `${options}`;
    }
    Error.captureStackTrace(this, new.target);
  }

  static #checked(value) {
    if (typeof value !== 'object' || value === null || !(#name in value)) throw invalidThis('DOMException');
    return value;
  }

  get name() {
    return DOMException.#checked(this).#name;
  }

  get message() {
    return DOMException.#checked(this).#message;
  }

  get code() {
    return codes.get(DOMException.#checked(this).#name) ?? 0;
  }

  [kClone]() {
    if (!(#name in this)) return undefined;
    return ['internal/domexception/class', { message: this.#message, name: this.#name, stack: this.stack }];
  }
}

const { prototype } = DOMException;
Object.setPrototypeOf(prototype, Error.prototype);
Object.defineProperty(prototype, Symbol.toStringTag, { value: 'DOMException', configurable: true });
for (const name of ['name', 'message', 'code']) Object.defineProperty(prototype, name, { enumerable: true });
LEGACY.split(/\s/).forEach((entry, index) => {
  const [constant, name] = entry.split(':');
  const property = { value: index + 1, enumerable: true };
  Object.defineProperty(DOMException, `${constant}_ERR`, property);
  Object.defineProperty(prototype, `${constant}_ERR`, property);
  codes.set(`${name}Error`, index + 1);
});

const revive = ({ message, name, stack }) => Object.assign(new DOMException(message, name), { stack });

module.exports = { DOMException, revive };
