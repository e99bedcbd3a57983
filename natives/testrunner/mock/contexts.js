// The `mock` property of a mocked function or property: its record, and the means to change it.

const { invalidArgValue } = require('internal/errors');
const { validateFunction, validateInteger } = require('internal/validators');

/** Records a call of the mock and runs it: (context, invoke, fields). `invoke` gets the implementation. */
let recordCall;

class MockFunctionContext {
  #calls = [];
  #once = new Map();
  #implementation;
  #original;
  #times;
  #putBack;

  constructor(implementation, original, times, putBack) {
    this.#implementation = implementation;
    this.#original = original;
    this.#times = times;
    this.#putBack = putBack;
  }

  static {
    recordCall = (context, invoke, fields) => context.#record(invoke, fields);
  }

  #record(invoke, fields) {
    const index = this.#calls.length;
    const implementation = this.#once.get(index) ?? this.#implementation;
    this.#once.delete(index);
    if (index + 1 === this.#times) this.restore();

    const call = {
      __proto__: null,
      arguments: fields.arguments,
      error: undefined,
      result: undefined,
      stack: new Error(),
      ...fields,
    };
    try {
      call.result = invoke(implementation);
      if (call.target) call.this = call.result;
      return call.result;
    } catch (error) {
      call.error = error;
      throw error;
    } finally {
      this.#calls.push(call);
    }
  }

  get calls() {
    return [...this.#calls];
  }

  callCount() {
    return this.#calls.length;
  }

  mockImplementation(implementation) {
    validateFunction(implementation, 'implementation');
    this.#implementation = implementation;
  }

  mockImplementationOnce(implementation, onCall) {
    validateFunction(implementation, 'implementation');
    const index = onCall ?? this.#calls.length;
    validateInteger(index, 'onCall', this.#calls.length);
    this.#once.set(index, implementation);
  }

  restore() {
    if (this.#putBack) this.#putBack();
    else this.#implementation = this.#original;
  }

  resetCalls() {
    this.#calls = [];
  }
}

class MockPropertyContext {
  #accesses = [];
  #once = new Map();
  #value;
  #name;
  #descriptor;
  #putBack;

  constructor(object, name, ...replacement) {
    this.#name = name;
    this.#descriptor = Object.getOwnPropertyDescriptor(object, name);
    if (!this.#descriptor) throw invalidArgValue('propertyName', name, 'is not a property of the object');
    this.#value = replacement.length > 0 ? replacement[0] : object[name];
    this.#putBack = () => Object.defineProperty(object, name, this.#descriptor);
    Object.defineProperty(object, name, {
      get: () => this.#access('get', this.#value),
      set: (value) => this.mockImplementation(value),
    });
  }

  #access(type, usual) {
    const index = this.#accesses.length;
    const value = this.#once.has(index) ? this.#once.get(index) : usual;
    this.#once.delete(index);
    this.#accesses.push({ __proto__: null, type, value, stack: new Error() });
    return value;
  }

  get accesses() {
    return [...this.#accesses];
  }

  accessCount() {
    return this.#accesses.length;
  }

  mockImplementation(value) {
    if (!this.#descriptor.writable) throw invalidArgValue('propertyName', this.#name, 'cannot be set');
    this.#value = this.#access('set', value);
  }

  mockImplementationOnce(value, onAccess) {
    const index = onAccess ?? this.#accesses.length;
    validateInteger(index, 'onAccess', this.#accesses.length);
    this.#once.set(index, value);
  }

  resetAccesses() {
    this.#accesses = [];
  }

  restore() {
    this.#putBack();
  }
}

module.exports = { MockFunctionContext, MockPropertyContext, recordCall };
