import { ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";

/** Pages are long, as some clients read only the first, but short of the 10 MB at which clients refuse a message. */
const pageLength = 3 << 20;

/** A cursor is the key of its page's first item. */
export async function pageOf<Item, Listed>(
  all: ReadonlyMap<string, Item>,
  cursor: string | undefined,
  listed: (item: Item) => Listed | Promise<Listed>,
): Promise<{ items: Listed[]; nextCursor?: string }> {
  const first = cursor === undefined ? 0 : [...all.keys()].indexOf(cursor);
  if (first < 0) throw new ProtocolError(ProtocolErrorCode.InvalidParams, "the list has changed; ask for it again");
  const items: Listed[] = [];
  let length = 0;
  for (const [key, item] of [...all].slice(first)) {
    if (length > pageLength) return { items, nextCursor: key };
    items.push(await listed(item));
    length += JSON.stringify(items.at(-1)).length;
  }
  return { items };
}
