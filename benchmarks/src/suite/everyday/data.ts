import type { Random } from "../../random.js";

/** A list of names, written as one line of text. */
export const among = (text: string): string[] => text.split(/,\s+/);

const firstNames = among(`Aisha, Bruno, Carmen, Dmitri, Elena, Farid, Greta, Hiro, Imani, Jonas, Keiko, Lucas, Marta,
  Nikhil, Olga, Pablo, Quinn, Rosa, Samir, Tessa, Umar, Vera, Wendell, Ximena, Yusuf, Zofia, Anders, Bianca, Cedric,
  Dalia, Emeka, Fiona, Gustav, Helga, Ivan, Jolene, Kwame, Leila, Mateo, Noor`);
const lastNames = among(`Abbott, Baptiste, Castillo, Dlamini, Eriksen, Fontaine, Gallagher, Haddad, Ibarra, Jansen,
  Kowalski, Lindqvist, Moreau, Nakamura, Okafor, Petrov, Quiroga, Rahman, Schneider, Tanaka, Underwood, Varga, Whitlock,
  Xiong, Yilmaz, Zielinski, Acheson, Bergstrom, Chaudhry, Delgado, Ferreira, Grimaldi, Holloway, Iyer, Jovanovic,
  Kimura, Lombardi, Mbeki, Novak, Oyelaran`);

export const cities = among("Lisbon, Oslo, Nairobi, Osaka, Denver, Lyon, Krakow, Perth, Quito, Leeds, Pune, Tampere");

export type Person = { name: string; email: string; phone: string };

/** Up to 40 made-up people, who share no first or last name. An address cannot be guessed from its name. */
export function people(random: Random, count: number): Person[] {
  const [first, last] = [random.sample(firstNames, count), random.sample(lastNames, count)];
  return random.ints(count, 1000, 9999).map((digits, index) => ({
    name: `${first[index]} ${last[index]}`,
    email: `${first[index]![0]}${last[index]}${random.int(10, 99)}@example.com`.toLowerCase(),
    phone: `555-${digits}`,
  }));
}

/** Gives each row an id from `low` up to twice that. Tables get ranges of their own, so a mixed-up id finds nothing. */
export function withIds<T>(random: Random, low: number, rows: readonly T[]): (T & { id: number })[] {
  const ids = random.ints(rows.length, low, 2 * low - 1).sort((a, b) => a - b);
  return rows.map((row, index) => ({ id: ids[index]!, ...row }));
}

export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** Gives the items in a random order, again and again, so that each is used about as often as any other. */
export function dealer<T>(random: Random, items: readonly T[]): () => T {
  let rest: T[] = [];
  return () => (rest.length > 0 ? rest : (rest = random.sample(items))).pop()!;
}

/** Gives a different integer each time, so that no largest or smallest is tied. */
export const distinct = (random: Random, low: number, high: number): (() => number) =>
  dealer(
    random,
    times(high - low + 1, (index) => low + index),
  );

export const idsOf = <T>(rows: readonly { id: T }[]): T[] => rows.map(({ id }) => id);

/** The date of a day, counted from 1 March 2027. */
export const day = (offset: number): string => new Date(Date.UTC(2027, 2, 1 + offset)).toISOString().slice(0, 10);

export const total = <T>(rows: readonly T[], amount: (row: T) => number): number =>
  rows.reduce((sum, row) => sum + amount(row), 0);

export const most = <T>(rows: readonly T[], amount: (row: T) => number): T =>
  rows.reduce((best, row) => (amount(row) > amount(best) ? row : best));

/** The rows that have all of these values. */
export const where = <T extends object>(rows: readonly T[], values: Partial<T>): T[] =>
  rows.filter((row) => Object.entries(values).every(([key, value]) => row[key as keyof T] === value));
