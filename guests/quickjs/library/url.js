// `URL` and `URLSearchParams`. Parsing and printing are the host's.
export default function url(run) {
  const wellFormed = (value) => String(value).toWellFormed();

  let attach;
  let refill;

  class URLSearchParams {
    #pairs = [];
    #changed;

    static {
      attach = (params, changed) => (params.#changed = changed);
      refill = (params, query) => (params.#pairs = run.ask("parseQuery", query));
    }

    constructor(init = "") {
      if (Object(init) !== init) {
        refill(this, wellFormed(init ?? ""));
        return;
      }
      for (const entry of Symbol.iterator in init ? init : Object.entries(init)) {
        const pair = [...entry];
        if (pair.length !== 2) throw new TypeError("each query pair must be a name and a value");
        this.#pairs.push(pair.map(wellFormed));
      }
    }

    #update(pairs) {
      this.#pairs = pairs;
      this.#changed?.(String(this));
    }

    static #matching(name, value) {
      return (pair) => pair[0] === wellFormed(name) && (value === undefined || pair[1] === wellFormed(value));
    }

    get size() {
      return this.#pairs.length;
    }
    append(name, value) {
      this.#pairs.push([wellFormed(name), wellFormed(value)]);
      this.#update(this.#pairs);
    }
    delete(name, value) {
      const matches = URLSearchParams.#matching(name, value);
      this.#update(this.#pairs.filter((pair) => !matches(pair)));
    }
    get(name) {
      return this.getAll(name)[0] ?? null;
    }
    getAll(name) {
      return this.#pairs.filter(URLSearchParams.#matching(name)).map((pair) => pair[1]);
    }
    has(name, value) {
      return this.#pairs.some(URLSearchParams.#matching(name, value));
    }
    set(name, value) {
      const matches = URLSearchParams.#matching(name);
      const first = this.#pairs.find(matches);
      if (first === undefined) return this.append(name, value);
      first[1] = wellFormed(value);
      this.#update(this.#pairs.filter((pair) => pair === first || !matches(pair)));
    }
    sort() {
      this.#update(this.#pairs.toSorted(([a], [b]) => (a < b ? -1 : a > b ? 1 : 0)));
    }
    *entries() {
      for (let i = 0; i < this.#pairs.length; i++) yield [...this.#pairs[i]];
    }
    keys() {
      return this.entries().map((pair) => pair[0]);
    }
    values() {
      return this.entries().map((pair) => pair[1]);
    }
    forEach(callback, self) {
      for (const [name, value] of this) callback.call(self, value, name, this);
    }
    toString() {
      return run.ask("printQuery", this.#pairs);
    }
    [Symbol.iterator]() {
      return this.entries();
    }
    get [Symbol.toStringTag]() {
      return "URLSearchParams";
    }
  }

  function parseUrl(text, base) {
    return run.ask("parseUrl", wellFormed(text), base === undefined ? null : wellFormed(base));
  }

  class URL {
    #parts;
    #params;

    static {
      for (const part of [
        "href",
        "protocol",
        "username",
        "password",
        "host",
        "hostname",
        "port",
        "pathname",
        "search",
        "hash",
      ]) {
        Object.defineProperty(this.prototype, part, {
          get() {
            return this.#parts[part];
          },
          set(value) {
            this.#set(part, wellFormed(value));
            if (this.#params) refill(this.#params, this.search);
          },
        });
      }
    }

    constructor(text, base) {
      this.#parts = parseUrl(text, base);
      if (this.#parts === null) throw new TypeError(`invalid URL: ${String(text).slice(0, 200)}`);
    }

    #set(part, value) {
      const parts = run.ask("parseUrl", this.href, null, part, value);
      if (parts === null) throw new TypeError(`invalid URL: ${value.slice(0, 200)}`);
      this.#parts = parts;
    }

    static canParse(text, base) {
      return parseUrl(text, base) !== null;
    }
    static parse(text, base) {
      return URL.canParse(text, base) ? new URL(text, base) : null;
    }
    get origin() {
      return this.#parts.origin;
    }
    get searchParams() {
      if (!this.#params)
        attach((this.#params = new URLSearchParams(this.search)), (query) => this.#set("search", query));
      return this.#params;
    }
    toString() {
      return this.href;
    }
    toJSON() {
      return this.href;
    }
  }

  return { URL, URLSearchParams };
}
