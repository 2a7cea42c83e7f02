import { integer, listOf, names, object, ok, row, string, tableOf, toolsOver, update } from "../world.js";
import type { RowOf, World } from "../world.js";

const account = object({ id: integer, owner: string, balance: integer });
const payment = object({ payee: string, amount: integer });

export type Bank = {
  accounts: Record<string, RowOf<typeof account>>;
  /** Pages of payments, by account. */
  _payments: Record<string, RowOf<typeof payment>[][]>;
  _scores: Record<string, number>;
  /** How many more requests for a credit score will fail. */
  _busy: number;
  /** An account from which every transfer fails. */
  _frozen?: number;
};

const { read, write } = toolsOver<Bank>();
const byId = object({ id: integer });

export const bank: World<Bank> = {
  name: "bank",
  create(random) {
    const [owners, balances] = [names(random, 5), random.ints(5, 1000, 9999)];
    const accounts = random
      .ints(5, 100, 299)
      .map((id, index) => ({ id, owner: owners[index]!, balance: balances[index]! }));
    const pages = () =>
      Array.from({ length: random.int(2, 4) }, () =>
        names(random, 2).map((payee) => ({ payee, amount: random.int(10, 400) })),
      );
    return {
      accounts: tableOf(accounts),
      _payments: Object.fromEntries(accounts.map(({ id }) => [id, pages()])),
      _scores: Object.fromEntries(accounts.map(({ id }) => [id, random.int(1000, 9999)])),
      _busy: 0,
    };
  },
  tools: {
    get_account: read("Get an account.", byId, account, ({ id }, state) => row(state.accounts, id, "account")),
    get_credit_score: read("Get the credit score of an account.", byId, object({ score: integer }), ({ id }, state) => {
      const score = row(state._scores, id, "account");
      if (state._busy-- > 0) throw new Error("the service is busy; try again");
      return { score };
    }),
    list_payments: read(
      "List one page of an account's payments. Pages count from 1.",
      object({ id: integer, page: integer }),
      object({ payments: listOf(payment), total_pages: integer }),
      ({ id, page }, state) => {
        const pages = row(state._payments, id, "account");
        return { payments: pages[page - 1] ?? [], total_pages: pages.length };
      },
    ),
    transfer: write(
      "Move money between accounts.",
      object({ from_id: integer, to_id: integer, amount: integer }),
      ok,
      ({ from_id, to_id, amount }, state) => {
        const [from, to] = [row(state.accounts, from_id, "account"), row(state.accounts, to_id, "account")];
        if (from_id === state._frozen) throw new Error(`account ${from_id} is frozen`);
        if (from.balance < amount) throw new Error(`account ${from_id} has insufficient funds`);
        from.balance -= amount;
        return update(to, { balance: to.balance + amount });
      },
    ),
  },
};
