"""Runs a minipy file as Python, with its contracts as assertions."""

import ast
import functools
import io
import pathlib
import tokenize
import types

# A clause first becomes "assert KIND, CONDITION", which Python can parse.
KINDS = {"requires": 1, "assume": 2, "invariant": 3, "ensures": 4}


def holds(condition):
    assert condition, "an invariant is false"
    return True


def ensures(condition):
    def decorate(function):
        @functools.wraps(function)
        def checked(*args):
            result = function(*args)
            assert condition(result, *args), "a postcondition is false"
            return result

        return checked

    return decorate


def take(node, kind):
    clauses = [s for s in node.body if isinstance(s, ast.Assert) and s.msg and s.test.value == KINDS[kind]]
    node.body = [s for s in node.body if s not in clauses] or [ast.Pass()]
    return [ast.unparse(s.msg) for s in clauses]


def expression(text):
    return ast.parse(text, mode="eval").body


class Contracts(ast.NodeTransformer):
    def visit_FunctionDef(self, node):
        params = "".join(", " + a.arg for a in node.args.args)
        returns = ["result is not None"] if node.returns and ast.unparse(node.returns) != "None" else []
        for clause in take(node, "ensures"):
            node.decorator_list.append(expression(f"__ensures__(lambda result{params}: ({clause}))"))
        for clause in returns:
            node.decorator_list.append(expression(f"__ensures__(lambda result, *_: {clause})"))
        return self.generic_visit(node)

    def visit_While(self, node):
        checks = [f"__holds__(({clause}))" for clause in take(node, "invariant")]
        node.test = expression(" and ".join(checks + [f"({ast.unparse(node.test)})"]))
        return self.generic_visit(node)

    def visit_Assert(self, node):
        if node.msg:
            node.test, node.msg = node.msg, None
        return node


def as_python(text):
    """Replaces the words that start a clause. Anywhere else they are names."""
    lines = io.StringIO(text).readlines()
    tokens = [t for t in tokenize.generate_tokens(io.StringIO(text).readline) if t.type not in (tokenize.COMMENT, tokenize.NL)]
    depth = 0
    for before, token, after in reversed(list(zip(tokens, tokens[1:], tokens[2:]))):
        if token.type == tokenize.OP:
            depth += (token.string in ")]") - (token.string in "([")
        starts = before.type in (tokenize.NEWLINE, tokenize.INDENT, tokenize.DEDENT) or before.string in (":", ";")
        if depth == 0 and starts and token.string in (*KINDS, "havoc") and not after.string.endswith("="):
            word = f"assert {KINDS[token.string]}," if token.string in KINDS else "__havoc__ = lambda:"
            row = token.start[0] - 1
            lines[row] = lines[row][: token.start[1]] + word + lines[row][token.end[1] :]
    return "".join(lines)


def load(test_file, path):
    path = pathlib.Path(test_file).parent / path
    text = as_python(path.read_text(encoding="utf-8-sig"))
    tree = ast.fix_missing_locations(Contracts().visit(ast.parse(text)))
    module = types.ModuleType(path.stem)
    vars(module).update(__ensures__=ensures, __holds__=holds)
    exec(compile(tree, str(path), "exec"), vars(module))
    return module
