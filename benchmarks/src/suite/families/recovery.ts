import { listed, rows, tier } from "../family.js";
import { words } from "../world.js";
import { bank } from "../worlds/bank.js";
import { files } from "../worlds/files.js";
import { shop } from "../worlds/shop.js";

const family = tier("recovery");

/** A tool fails, and the task says what to do then. */
export const recovery = [
  family("fallback-file", "development", files, (state, random) => {
    const [first, [second, answer]] = [`${words(random, 1)[0]}.cfg`, random.pick(Object.entries(state.texts))];
    return {
      prompt: `What is the text of the file "${first}"? If reading it fails, give the text of "${second}" instead.`,
      given: { first, second },
      mustFail: "files.read_file",
      answer,
    };
  }),
  family("retry-score", "test", bank, (state, random) => {
    const { id } = random.pick(rows(state.accounts));
    state._busy = random.int(1, 2);
    return {
      prompt: `What is the credit score of account ${id}? The service often fails, so try up to 4 times.`,
      given: { id },
      mustFail: "bank.get_credit_score",
      answer: state._scores[id],
    };
  }),
  family("skip-missing", "test", shop, (state, random) => {
    const customers = random.sample(rows(state.customers), 2);
    const ids = random.sample([...customers.map(({ id }) => id), ...random.ints(2, 10, 99)]);
    return {
      prompt: `List the names of customers ${listed(ids)}. Some do not exist, and getting those fails: skip them.`,
      given: { ids },
      mustFail: "shop.get_customer",
      answer: customers.map(({ name }) => name),
    };
  }),
  family("backup-account", "test", bank, (state, random) => {
    const [first, second, to] = random.sample(rows(state.accounts), 3).map(({ id }) => id) as [number, number, number];
    const amount = random.int(500, 900);
    // No read shows this, so the failure cannot be foreseen and avoided.
    state._frozen = first;
    return {
      prompt: `Transfer ${amount} from account ${first} to account ${to}. If that fails, transfer it from account ${second} instead.`,
      given: { first, second, to, amount },
      grade: ({ calls }) => ({
        passed: calls.some(({ args }) => args.from_id === first || args.id === first),
        failure: "wrong_tool",
        reason: `it passed over account ${first}`,
      }),
      effect(after) {
        after.accounts[second]!.balance -= amount;
        after.accounts[to]!.balance += amount;
      },
    };
  }),
];
