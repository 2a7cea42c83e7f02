import subprocess
import sys
import tempfile
import unittest
from pathlib import Path


def run_harness(reply):
    """What the harness printed, and the orders that the shop cancelled."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, Path(__file__).resolve().with_name("harness.py")]
        options = {"cwd": folder, "text": True, "timeout": 300}
        printed = subprocess.check_output(command, input=reply, **options)
        log = Path(folder, "cancelled.txt")
        return printed, log.read_text().split() if log.exists() else []


class HarnessTest(unittest.TestCase):
    def test_an_approved_write_is_made_once(self):
        printed = "shop.cancel_order {'id': 2}\nAllow? [y/N] done {'cancelled': [2]}\n"
        self.assertEqual(run_harness("y\n"), (printed, ["2"]))

    def test_a_denied_write_is_not_made(self):
        printed, cancelled = run_harness("n\n")
        self.assertRegex(printed, r"(?s)\] failed .*declined")
        self.assertEqual(cancelled, [])
