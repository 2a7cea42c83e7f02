"""Runs in the guest: the tests of `input["module"]`, from number `input["first"]` on."""

import importlib
import importlib.machinery
import io
import marshal
import sys
import threading


class OutsideImporter:
    """For what the guest lacks: the tests, `unittest`, and whatever those import."""

    def find_spec(self, name, path=None, target=None):
        found = tools.find(name=name)
        return found and importlib.machinery.ModuleSpec(name, self, is_package=found["isPackage"], loader_state=found)

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        name, found = module.__spec__.name, module.__spec__.loader_state
        module.__file__ = f"/{name.replace('.', '/')}.py"
        if found.get("code") is None:
            found["code"] = marshal.dumps(compile(found["source"], module.__file__, "exec", dont_inherit=True))
            tools.keep(name=name, code=found["code"])
        exec(marshal.loads(found["code"]), vars(module))


# Some tests import `functools` afresh, which asks for this.
sys.modules["_thread"].RLock = threading.RLock
sys.meta_path.append(OutsideImporter())
sys.stdout = sys.stderr = io.StringIO()
unittest = importlib.import_module("unittest")
importlib.import_module("test.support").use_resources = []


def cases_in(suite):
    return [case for each in suite for case in cases_in(each)] if isinstance(suite, unittest.TestSuite) else [suite]


class Result(unittest.TestResult):
    def startTest(self, test):
        self.failures, self.errors, self.skipped = [], [], []
        text(["start", numbers[id(test)], test.id()])

    def stopTest(self, test):
        problems = [trace.strip().splitlines()[-1][:200] for _, trace in self.failures + self.errors]
        text(["end", "failed" if problems else "skipped" if self.skipped else "passed", problems[:1]])


module = importlib.import_module(input["module"])
# `load_tests` adds doctests, which need docstrings and a debugger.
classes = [each for each in vars(module).values() if isinstance(each, type) and issubclass(each, unittest.TestCase)]
cases = [
    case for each in dict.fromkeys(classes) for case in cases_in(unittest.TestLoader().loadTestsFromTestCase(each))
]
numbers = {id(case): number for number, case in enumerate(cases)}
unittest.TestSuite(cases[input["first"] :]).run(Result())
len(cases)
