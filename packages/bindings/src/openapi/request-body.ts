import { type Encoding, kindOf } from "./bodies.js";
import { type Fields, fieldsOf, isBinary, isFields, textOf } from "../fields.js";
import { essenceOf, isText } from "./media-types.js";
import type { Members, Schemas } from "./schemas.js";

type Offer = Encoding & { schema: unknown };

const holdsBinary = (value: unknown): boolean => [value].flat().some(isBinary);

/**
 * An operation's body. Of the media types on offer it keeps the plainest (JSON, then a form, then multipart), and
 * beside that only those which carry files. The value then decides among them.
 */
export class RequestBody {
  readonly required: boolean;
  readonly #description: string;
  readonly #schemas: Schemas;
  readonly #offers: Offer[];
  #members: Members | undefined;

  constructor(fields: Fields, schemas: Schemas) {
    this.required = fields.required === true;
    this.#description = textOf(fields.description);
    this.#schemas = schemas;
    const all = Object.entries(fieldsOf(fields.content)).map(([type, media]) =>
      offerOf(type, fieldsOf(media), schemas),
    );
    const first = (kind: Offer["kind"]) => all.find((offer) => offer.kind === kind);
    const json = all.find((offer) => essenceOf(offer.types[0]!) === "application/json" && offer.kind === "json");
    const plainest = json ?? first("json") ?? first("form") ?? first("multipart");
    const withFiles = all.find((offer) => offer.files?.size);
    const types = all.flatMap((offer) => (offer.kind === "raw" ? offer.types : []));
    const raw: Offer | undefined =
      types.length > 0 && !(plainest && types.every(isText))
        ? { kind: "raw", types, schema: first("raw")!.schema }
        : undefined;
    this.#offers = [...new Set([plainest, withFiles, raw])].filter((offer) => offer !== undefined);
    if (this.#offers.length === 0) this.#offers.push({ kind: "json", types: [], schema: undefined });
  }

  get takesFiles(): boolean {
    return this.#offers.some((offer) => offer.files?.size);
  }

  /** Undefined if the body is never an object. */
  get members(): Members | undefined {
    const structured = this.#offers.filter((offer) => offer.kind !== "raw");
    this.#members ??= this.#schemas.members({ anyOf: structured.map((offer) => offer.schema) });
    return structured.length > 0 && this.#members.object ? this.#members : undefined;
  }

  schema(): Fields {
    const options = [...new Set(this.#offers.map((offer) => this.#schemaOf(offer)))];
    const schema = options.length === 1 ? options[0]! : { anyOf: options };
    const description = [this.#description, textOf(schema.description)].find(Boolean);
    return description === undefined ? schema : { ...schema, description };
  }

  encodingFor(body: unknown): Encoding {
    const [first, ...others] = this.#offers as [Offer, ...Offer[]];
    const fits = ({ kind, files, schema }: Offer): boolean => {
      if (kind === "raw") return isBinary(body) || (typeof body === "string" && this.members !== undefined);
      if (!isFields(body)) return false;
      const [plain, rich] = [first.schema, schema].map((each) => this.#schemas.members(each).properties);
      return Object.entries(body).some(
        ([name, value]) =>
          value !== null && ((files!.has(name) && holdsBinary(value)) || (rich!.has(name) && !plain!.has(name))),
      );
    };
    return others.find(fits) ?? first;
  }

  #schemaOf({ kind, types, schema }: Offer): Fields {
    if (kind !== "raw") return this.#schemas.convert(schema);
    const description = `Sent as it is, as ${types.join(" or ")}`;
    const blob = { type: "string", format: "binary" };
    if (!types.every(isText)) return { ...blob, description };
    return { anyOf: [{ type: "string" }, blob], description };
  }
}

function offerOf(type: string, { schema, encoding }: Fields, schemas: Schemas): Offer {
  let kind = kindOf(type);
  const binary = schemas.isBinary(schema) && schemas.members(schema).properties.size === 0;
  if (binary && kind === "json") kind = "raw";
  // Generators write a wildcard where the server takes JSON.
  else if (!binary && schema !== undefined && /^(\*|application)\/\*$/.test(essenceOf(type))) kind = "json";
  const offer: Offer = { kind, types: [type], schema, fields: fieldsOf(encoding) };
  if (kind !== "multipart") return offer;
  const files = [...schemas.members(schema).properties].filter(([, property]) => schemas.isBinary(property, true));
  return { ...offer, files: new Set(files.map(([name]) => name)) };
}
