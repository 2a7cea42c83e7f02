// Tasks with the tools that they need: those of catalogs.txt, and the everyday suite's development split.
import { readFileSync } from "node:fs";
import { everydaySuite } from "@tercet/benchmarks";

/** Splits at the commas that stand in no bracket. */
const fieldsIn = (text) => text.match(/(?:[^,[{]|\[[^\]]*\])+/g) ?? [];

function tasksIn(block) {
  const [group, ...lines] = block.trim().split(/\r?\n/);
  const spell = /\.get[A-Z]/.test(block) ? (word) => word.replace(/_(.)/g, (_, next) => next.toUpperCase()) : String;
  const types = { n: { type: "integer" }, b: { type: "boolean" }, blob: { "x-blob": true } };

  function objectOf(fields) {
    const schema = { type: "object", properties: {}, required: [] };
    for (const [, field, optional, type] of fields.map((text) => /^(\w+)(\?)?(?::(.*))?$/.exec(text))) {
      schema.properties[spell(field)] = type
        ? typeOf(type)
        : /(?:^id|_id|Id)$/.test(field)
          ? types.n
          : { type: "string" };
      if (!optional) schema.required.push(spell(field));
    }
    return schema;
  }

  function typeOf(text) {
    if (text.startsWith("[")) return { type: "array", items: typeOf(text.slice(1, -1)) };
    if (text.startsWith("{")) return objectOf(fieldsIn(text.slice(1, -1)));
    return text.includes("|") ? { type: "string", enum: text.split("|") } : types[text];
  }

  types.ok = objectOf(["ok:b"]);
  const [tools, tasks] = [[], []];
  for (const line of lines) {
    const [, access, home, tool, input, output, description] =
      /^([rw]) (\w+)\.(\w+)\((.*?)\) (\S+) (.*)/.exec(line) ?? [];
    if (line.startsWith("T ")) types[line.split(" ")[1]] = objectOf(line.split(" ").slice(2));
    else if (access) {
      const schemas = { inputSchema: objectOf(fieldsIn(input)), outputSchema: typeOf(output) };
      tools.push({
        namespace: [home],
        name: tool,
        description,
        ...schemas,
        annotations: { readOnlyHint: access === "r" },
        execute() {},
      });
    } else {
      const [text, names] = line.split(" = ");
      const paths = tools.map(({ namespace, name }) => `${namespace[0]}.${name}`);
      const needed = names.split(" ").map((short) => {
        const [found, another] = paths.filter((path) => `.${path}`.endsWith(`.${short}`));
        if (!found || another) throw new Error(`${short} does not name one tool of ${group}, in: ${line}`);
        return found;
      });
      tasks.push({ group, text, bindings: [{ list: () => ({ tools }) }], needed });
    }
  }
  return tasks;
}

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

function everydayTask({ id, group, task }) {
  const [, solution] = new RegExp(`"${id}"([^]*?)^ {2}\\},`, "m").exec(read(`../test/solutions/everyday/${group}.js`));
  const { prompt, bindings } = task(0);
  return { group, text: prompt, bindings, needed: solution.match(/(?<=tools\.)\w+\.\w+/g) };
}

export const tasks = [
  ...read("catalogs.txt").split(/^# /m).slice(1).flatMap(tasksIn),
  ...everydaySuite.families.filter(({ split, steps }) => split === "development" && steps > 0).map(everydayTask),
];
