//! A missing field is `#f` and a failed `attempt` is a value, so neither stops a script. They are noted here, and
//! reported when the run ends.

use super::Machine;
use crate::data::value::Value;
use tercet_abi::{Fault, closest, emit};

const MAX_NOTES: usize = 20;
const LISTED_KEYS: usize = 20;
/// A table with more keys is a mapping, where a miss is no slip.
const SEARCHED_KEYS: usize = 200;

#[derive(Clone, Copy)]
struct Miss {
    address: usize,
    table: Value,
    key: Value,
}

#[derive(Default)]
pub struct Oversights {
    /// The line of the script's last form.
    pub last_line: u32,
    /// The first at each `get`.
    misses: Vec<Miss>,
    latest: Option<Miss>,
    /// The table and the error of each failed `attempt` that may be unread.
    attempts: Vec<[Value; 2]>,
    warned_lines: Vec<u32>,
}

impl Oversights {
    /// A loop must not spend the output limit on one warning.
    pub fn warn_once(&mut self, warning: Fault) {
        if self.warned_lines.len() < MAX_NOTES && !self.warned_lines.contains(&warning.line) {
            self.warned_lines.push(warning.line);
            emit::warning(&warning);
        }
    }

    pub(super) fn trace(&self, roots: &mut Vec<Value>) {
        roots.extend(self.misses.iter().chain(&self.latest).flat_map(|miss| [miss.table, miss.key]));
        roots.extend_from_slice(self.attempts.as_flattened());
    }
}

impl Machine {
    /// Notes whether a `get` with no default found its key.
    pub(crate) fn note_get(&mut self, table: Value, key: Value, found: bool) {
        let Some(address) = self.script_site() else { return };
        if found {
            self.code.sites[address].found = true;
            return;
        }
        let (miss, misses) = (Miss { address, table, key }, &mut self.oversights.misses);
        let from_host = self.heap.table(table).is_ok_and(|table| table.from_host);
        if from_host && misses.len() < MAX_NOTES && misses.iter().all(|known| known.address != address) {
            misses.push(miss);
        }
        self.oversights.latest = Some(miss);
    }

    pub(crate) fn failed_attempt(&mut self, error: Value) -> Value {
        let result = self.heap.new_fields(&[("ok", Value::FALSE), ("value", Value::NULL), ("error", error)]);
        self.heap.table(result).iter().for_each(|table| table.unread.set(true));
        let (heap, attempts) = (&self.heap, &mut self.oversights.attempts);
        if attempts.len() == attempts.capacity() {
            attempts.retain(|&[table, _]| heap.table(table).is_ok_and(|table| table.unread.get()));
            attempts.reserve(attempts.len());
        }
        attempts.push([result, error]);
        result
    }

    pub(crate) fn keys_of(&self, table: Value) -> String {
        let Some(table) = self.heap.table(table).ok().filter(|table| table.len() > 0) else {
            return "it has no keys".into();
        };
        let keys: Vec<_> = table.entries().take(LISTED_KEYS).map(|[key, _]| self.heap.brief_within(key, 40)).collect();
        format!("its keys are {}{}", keys.join(", "), if table.len() > LISTED_KEYS { ", …" } else { "" })
    }

    fn near_key(&self, table: Value, key: Value) -> Option<&[u8]> {
        let keys = self.heap.table(table).ok()?.entries().take(SEARCHED_KEYS);
        closest(self.heap.name(key)?, &mut keys.filter_map(|[key, _]| self.heap.name(key)))
    }

    /// The real keys, beside one that the table lacks.
    pub(crate) fn key_hint(&self, table: Value, key: Value) -> String {
        let near =
            self.near_key(table, key).map(|near| format!("did you mean \"{}\"? ", String::from_utf8_lossy(near)));
        near.unwrap_or_default() + &self.keys_of(table)
    }

    /// Where an unexpected `#f` may have come from.
    pub(super) fn last_miss(&self) -> Option<String> {
        let Miss { address, table, key } = self.oversights.latest?;
        let (line, shown) = (self.code.sites[address].line, self.heap.brief(key));
        Some(format!("on line {line}, get gave #f as the table has no {shown}; {}", self.key_hint(table, key)))
    }

    pub(crate) fn warn_of_oversights(&self, fault: Option<&Fault>) {
        let told = fault.is_some_and(|fault| fault.hint.is_some() && fault.hint == self.last_miss());
        // An optional field is often absent. A miss is suspect if a key is like it, or if a #f has left the script.
        for &Miss { address, table, key } in self.oversights.misses.iter().filter(|_| !told) {
            let site = self.code.sites[address];
            if !site.found && (self.heap.false_has_left.get() || self.near_key(table, key).is_some()) {
                let message = format!("get gave #f, as the table has no {}", self.heap.brief(key));
                emit::warning(&Fault::new("missing_field", message, site.line).with_hint(self.key_hint(table, key)));
            }
        }
        let is_unread = |&&[table, _]: &&[Value; 2]| self.heap.table(table).is_ok_and(|table| table.unread.get());
        let mut unread = self.oversights.attempts.iter().filter(is_unread);
        if let Some(&[_, error]) = unread.next() {
            let first = self.fault_of(error);
            let message = match unread.count() + 1 {
                1 => format!("an attempt failed, and the script never looked: {}", first.message),
                count => format!("{count} attempts failed, and the script never looked; the first: {}", first.message),
            };
            let hint = "test (get result \"ok\"), and report (get result \"error\")";
            emit::warning(&Fault::new("unhandled_error", message, first.line).with_hint(hint));
        }
    }
}
