import { expect, test } from "vitest";
import { openSandbox, valueOf } from "./support.js";

const { sandbox } = await openSandbox();

test("every module in the archive imports", async () => {
  const source = `import _importer, importlib
failed = {}
for name in _importer.modules:
  try: importlib.import_module(name)
  except Exception as error: failed[name] = repr(error)
[len(_importer.modules) > 250, failed]`;
  expect(valueOf(await sandbox.run(source))).toEqual([true, {}]);
});

test.each<[string, string, unknown]>([
  ["statistics", "statistics.stdev([1, 3, 5])", 2],
  ["decimal", 'str(decimal.Decimal("2.675").quantize(decimal.Decimal("0.01"), decimal.ROUND_HALF_UP))', "2.68"],
  ["fractions", "str(fractions.Fraction(1, 3) + 1)", "4/3"],
  ["datetime", 'datetime.datetime.strptime("3 Apr 2021 5PM", "%d %b %Y %I%p").strftime("%a %j %H")', "Sat 093 17"],
  ["datetime", 'datetime.date(2021, 4, 3).strftime("%-d %B")', "3 April"],
  [
    "zoneinfo, datetime",
    '[datetime.datetime(2024, m, 1, tzinfo=zoneinfo.ZoneInfo("Europe/Paris")).isoformat()[19:] for m in (1, 7)]',
    ["+01:00", "+02:00"],
  ],
  ["csv, io", "list(csv.DictReader(io.StringIO('a,b\\n1,\"x,y\"')))", [{ a: "1", b: "x,y" }]],
  ["hashlib", 'hashlib.sha256(b"abc").hexdigest()[:8]', "ba7816bf"],
  ["uuid", 'uuid.uuid5(uuid.NAMESPACE_DNS, "python.org").hex[:8]', "886313e1"],
  ["difflib", 'difflib.get_close_matches("appel", ["ape", "apple"], 1)', ["apple"]],
  ["html", 'html.unescape("&eacute;&amp;")', "é&"],
  ["urllib.parse", 'urllib.parse.parse_qs("a=1%202")', { a: ["1 2"] }],
  ["gzip", 'gzip.decompress(gzip.compress(b"abc")).decode("cp1252")', "abc"],
  ["unicodedata", 'unicodedata.normalize("NFKD", "é")', "e\u0301"],
  ["xml.etree.ElementTree as E", 'E.fromstring("<a><b>1</b></a>").findtext("b")', "1"],
  ["email.utils", 'email.utils.parsedate_to_datetime("Sat, 3 Apr 2021 17:00:00 GMT").year', 2021],
  ["logging", 'logging.warning("shown")', null],
])("%s: %s", async (modules, source, expected) => {
  expect(valueOf(await sandbox.run(`import ${modules}\n${source}`))).toEqual(expected);
});
