"""Runs a script through Tercet's gateway, asks a person about its write, and resumes it."""

import asyncio
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters
from mcp.types import ElicitRequestParams, ElicitResult

HERE = Path(__file__).resolve().parent

# Outside a clone, the command is `npx tercet`.
GATEWAY = StdioServerParameters(
    command="node",
    args=[str(HERE / "../../bin/tercet.js"), "serve", "--config", str(HERE / "codemode.json")],
    env={"PYTHON": sys.executable, "EXAMPLE": str(HERE)},
)

# Give your model the tools of `client.list_tools()`. It calls `execute` with a script such as this:
SCRIPT = """
unpaid = [order["id"] for order in tools.shop.list_orders()["orders"] if not order["paid"]]
for id in unpaid:
    tools.shop.cancel_order(id=id)
{"cancelled": unpaid}
"""


async def main() -> None:
    # By run: the calls that a person saw, and whether they agreed.
    decisions: dict[str, tuple[list[dict], bool]] = {}

    async def answer_form(_context: object, form: ElicitRequestParams) -> ElicitResult:
        """Passes on a decision about exactly these calls. Without one, the run stays paused."""
        meta = form.meta or {}
        seen, agreed = decisions.pop(meta.get("tercet/runId"), ([], False))
        if seen != meta.get("tercet/awaiting"):
            return ElicitResult(action="cancel")
        return ElicitResult(action="accept", content={"approve": agreed})

    async def execute(**arguments: str) -> dict:
        """Each call has a gateway of its own here, to show that a paused run outlives the process."""
        async with Client(GATEWAY, elicitation_callback=answer_form) as client:
            result = await client.call_tool("execute", arguments)
        if result.structured_content is None:
            raise RuntimeError(result.content[0].text)
        return result.structured_content

    run = await execute(code=SCRIPT)
    while run["status"] == "paused":
        for call in run["awaiting"]:
            print(call["path"], call["args"])
        decisions[run["runId"]] = (run["awaiting"], input("Allow? [y/N] ").strip().lower() == "y")
        run = await execute(runId=run["runId"])
    print(run["status"], run.get("value", run["report"]))


if __name__ == "__main__":
    asyncio.run(main())
