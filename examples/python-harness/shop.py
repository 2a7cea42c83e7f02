"""An MCP server for the example. It appends each cancelled order to cancelled.txt."""

from mcp.server import MCPServer
from mcp.types import ToolAnnotations
from pydantic import BaseModel

server = MCPServer("shop")


class Order(BaseModel):
    id: int
    paid: bool


class Orders(BaseModel):
    orders: list[Order]


@server.tool(annotations=ToolAnnotations(read_only_hint=True))
def list_orders() -> Orders:
    """Lists every order."""
    return Orders(orders=[Order(id=1, paid=True), Order(id=2, paid=False)])


@server.tool()
def cancel_order(id: int) -> None:
    """Cancels one order."""
    with open("cancelled.txt", "a") as file:
        print(id, file=file)


if __name__ == "__main__":
    server.run()
