"""The names that a Python expression reads, and its tokens in the spelling that MATLAB shares."""

import ast
from collections.abc import Iterator

from pyport.model.errors import normalize_name
from pyport.model.trace import SHAPE_FUNCTIONS, Term

OPERATORS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.USub: "-", ast.Mult: "*", ast.MatMult: "*", ast.Div: "/", ast.FloorDiv: "//"},
    **{ast.Pow: "^", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
    **{ast.And: "&", ast.BitAnd: "&", ast.Or: "|", ast.BitOr: "|"},
}
MATLAB_NAMES = {
    **{"arcsin": "asin", "arccos": "acos", "arctan": "atan", "arctan2": "atan2", "absolute": "abs", "trunc": "fix"},
    **{"maximum": "max", "minimum": "min", "argmax": "max", "argmin": "min", "round_half_away": "round"},
}
_RANGE_FUNCTIONS = {"range", "arange", "colon", *SHAPE_FUNCTIONS}


def get_function_name(call: ast.Call) -> str:
    """The last name of the called function: `std` for both `np.std(x)` and `x.std()`."""
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def find_reads(*nodes: ast.AST) -> frozenset[str]:
    items = [item for node in nodes for item in ast.walk(node)]
    names = {item.id for item in items if isinstance(item, ast.Name) and isinstance(item.ctx, ast.Load)}
    return frozenset(names | {f".{item.attr}" for item in items if isinstance(item, ast.Attribute)})


def list_terms(node: ast.AST, is_index: bool = False) -> Iterator[Term]:
    """Subscripts, ranges and keyword arguments contribute only their variables, since MATLAB spells them otherwise."""
    line, children = getattr(node, "lineno", 0), list(ast.iter_child_nodes(node))
    match node:
        case ast.Name(name) | ast.Attribute(attr=name):
            yield Term("variable", normalize_name(name), line)
        case ast.Constant(str(text)):
            yield Term("text", text, line)
        case ast.Constant(int(number) | float(number)) if not (is_index or isinstance(number, bool) or number > 1e300):
            yield Term("number", repr(float(number)), line)
        case ast.Call():
            name = get_function_name(node)
            yield Term("function", normalize_name(MATLAB_NAMES.get(name, name)), line)
            if isinstance(node.func, ast.Attribute):
                yield from list_terms(node.func.value, is_index)
            children, is_index = children[1:], is_index or name in _RANGE_FUNCTIONS
    if not is_index:
        yield from (Term("operator", OPERATORS[type(child)], line) for child in children if type(child) in OPERATORS)
    for child in children[:200]:
        is_subscript = isinstance(node, ast.Subscript) and child is node.slice
        yield from list_terms(child, is_index or is_subscript or isinstance(child, ast.keyword))
