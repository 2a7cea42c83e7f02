// A result that is used as the one list that it holds, or as the one item of that list.
export default function resultShapes(run) {
  /** The fields that go with a list and say nothing of their own. An object with others is a record. */
  const aboutList =
    /^(next|prev|has_?(more|next)|total|count$|page|cursor|limit|offset|per_?page|query$|ok$|success$)/i;

  function onlyList(value) {
    if (Object.getPrototypeOf(value) !== Object.prototype) return undefined;
    const keys = Object.keys(value).filter((key) => Array.isArray(value[key]));
    return keys.length === 1 ? keys[0] : undefined;
  }

  function asItem(value, items, key, isTest, line) {
    const hasKey = items.some((item) => typeof item === "object" && item !== null && key in item);
    // A script that tests for the field, as in `found.id ?? other`, is ready for a list.
    if ((isTest && items.length !== 1) || (items.length > 0 && !hasKey)) return value;
    if (items.length === 1) return run.repair("result_as_item", line) ? items[0] : value;
    const hint =
      items.length === 0
        ? "The call found nothing. Check its arguments, or test the list's length first."
        : "Pick one item with find, or read the field of each with map.";
    throw run.error(`the result holds a list of ${items.length} items, so it has no field ${key} of its own`, hint);
  }

  return {
    /** `value` is an object that lacks `key`, which is null for a loop. Gives what the script most likely meant. */
    reshape(value, key, isTest, line) {
      const wantsList = key === null || typeof key === "number" || key in Array.prototype;
      if (Array.isArray(value)) return wantsList ? value : asItem(value, value, key, isTest, line);
      const field = onlyList(value);
      if (field === undefined) return value;
      if (wantsList) return run.repair("result_as_list", line) ? value[field] : value;
      const isWrapper = Object.keys(value).every((other) => other === field || aboutList.test(other));
      return isWrapper ? asItem(value, value[field], key, isTest, line) : value;
    },
  };
}
