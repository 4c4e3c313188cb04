"""Rewrites a program so that the oracle's `Run` sees what it does."""

import ast
from typing import Any

# How often containers and sorting call these is Sub-Python's own. CPython's `list` asks for a length.
ASKED_BY_CONTAINERS = {f"__{name}__" for name in ("eq", "ne", "lt", "le", "gt", "ge", "hash", "len")}


def through(hook: str, *args: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(f"_{hook}", ast.Load()), list(args), [])


def step() -> ast.stmt:
    return ast.Expr(through("see", ast.Constant(None)))


class Watched(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> Any:
        match node:
            case ast.pattern() | ast.arg():
                return node
            case ast.AnnAssign(value=value):
                node.value = value and self.visit(value)
                return node
        node = self.generic_visit(node)
        match node:
            case ast.BinOp(left, op, right):
                return through("operate", ast.Constant(type(op).__name__), left, right)
            case ast.AugAssign(ast.Name(name) as target, op, right):
                how, old = ast.Constant(type(op).__name__), ast.Name(name, ast.Load())
                new = through("operate", how, old, right, ast.Constant(True))
                return ast.copy_location(ast.Assign([target], new), node)
            case ast.Compare(left, ops, others) if not any(
                isinstance(op, ast.In | ast.NotIn | ast.Is | ast.IsNot) for op in ops
            ):
                node.left, *node.comparators = (through("side", side) for side in (left, *others))
            case ast.Set(items):
                return through("set", ast.List(items, ast.Load()))
            case ast.SetComp(item, clauses):
                return through("set", ast.ListComp(through("key", item), clauses))
            case ast.FunctionDef(name, args, body) if name in ASKED_BY_CONTAINERS:
                asked = through("asked", ast.Name(args.args[0].arg, ast.Load()))
                node.body = [ast.With([ast.withitem(asked)], [step(), *body])]
            case ast.For(body=body) | ast.While(body=body) | ast.FunctionDef(body=body):
                body.insert(0, step())
            case ast.ExceptHandler(body=body):
                body.insert(0, ast.Expr(through("caught")))
            case (
                ast.Constant(int())
                | ast.Call()
                | ast.JoinedStr()
                | ast.UnaryOp()
                | ast.Attribute(ctx=ast.Load())
                | ast.Subscript(ctx=ast.Load())
            ):
                return through("see", node)
        return node
