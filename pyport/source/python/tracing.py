"""Instrument a Python module, so that it reports each of its values to engines/python/tracer.py."""

import ast
import copy
from typing import Any

from pyport.model.script import Script
from pyport.model.trace import Site, SiteKind
from pyport.source.python.syntax import find_main_function, find_names, get_root_name
from pyport.source.python.terms import find_reads, get_function_name, list_terms

TRACER_NAME = "__pyport_tracer__"

_FILE_FUNCTIONS = frozenset(
    "write writelines writerow writerows write_text savetxt savemat save savez to_csv imsave imwrite dump".split()  # noqa: SIM905
)
_PLOT_FUNCTIONS = frozenset(
    """
    plot semilogx semilogy loglog scatter bar barh hist stem step errorbar imshow pcolormesh contour contourf
    plot_surface quiver fill_between pie legend text
    """.split()  # noqa: SIM905
)
_MUTATING_METHODS = frozenset(
    "append extend insert pop remove update sort reverse fill add clear setdefault resize appendleft popleft".split()  # noqa: SIM905
)


class Instrumenter:
    """Appends one module's sites to `sites`. The module reports each site under its index there."""

    def __init__(self, script: Script, sites: list[Site]) -> None:
        self._script, self._sites, self._lines = script, sites, script.text.split("\n")
        self._context: dict[str, Any] = {}  # the fields that the sites of the current block share
        self._global_names: set[str] = set()
        self._main: ast.FunctionDef | None = None

    def instrument_module(self, module: ast.Module, is_main: bool = True) -> None:
        self._main = find_main_function(module) if is_main else None
        module.body = self._visit_block(module.body)

    def _add_site(self, kind: SiteKind, node: Any, name: str, *values: ast.AST, **fields: Any) -> int:
        terms = tuple(term for value in values for term in list_terms(value))
        code = "\n".join(self._lines[node.lineno - 1 : node.end_lineno])[:2000].strip()
        fields = self._context | {"name": name, "terms": terms} | fields
        if "reads" not in fields:
            fields["reads"] = find_reads(*values)
        if "[" in code:
            fields["index_names"] = find_reads(*(n.slice for n in ast.walk(node) if isinstance(n, ast.Subscript)))
        if name in self._global_names:
            fields |= {"scope": "", "outer_scope": fields.get("scope", "")}
        self._sites.append(Site(kind, self._script, node.lineno, node.end_lineno, code, **fields))
        return len(self._sites) - 1

    def _visit_block(self, block: list[ast.stmt], **context: Any) -> list[ast.stmt]:
        outer_context, self._context = self._context, self._context | context
        statements = [item for node in block for item in (node, *self._visit_statement(node))]
        self._context = outer_context
        return statements

    def _visit_statement(self, node: ast.stmt) -> list[ast.stmt]:
        """Instrument a statement in place, and give the statements that follow it."""
        match node:
            case ast.FunctionDef():
                self._visit_function(node)
            case ast.ClassDef():
                for method in (item for item in node.body if isinstance(item, ast.FunctionDef)):
                    self._visit_function(method)
            case ast.For():
                self._visit_for(node)
            case ast.If() | ast.While() if "__name__" not in find_names(node.test):
                self._visit_condition(node)
            case ast.Return(ast.expr() as value):
                node.value = self._wrap_return(node, value)
            case ast.Assign([ast.Name(name) | ast.Attribute(attr=name)], ast.Lambda() as function):
                self._visit_lambda(node, name, function)
            case ast.Assign(targets, value):
                return self._visit_assignment(node, targets, value)
            case ast.AnnAssign(target, value=ast.expr() as value) | ast.AugAssign(target, value=value):
                return self._visit_assignment(node, [target], value)
            case ast.Expr(ast.Call() as call):
                return self._visit_call(node, call)
            case _:
                for owner in (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())):
                    for name in ("body", "orelse", "finalbody"):
                        if getattr(owner, name, None) and not isinstance(node, ast.AsyncFunctionDef):
                            setattr(owner, name, self._visit_block(getattr(owner, name)))
        return []

    def _visit_function(self, node: ast.FunctionDef) -> None:
        if any("jit" in ast.unparse(decorator) for decorator in node.decorator_list):
            return  # a compiler cannot call the tracer
        outer = self._context, self._global_names
        self._context = {"scope": "" if node is self._main else node.name, "outer_scope": outer[0].get("scope", "")}
        self._global_names = {name for item in ast.walk(node) if isinstance(item, ast.Global) for name in item.names}
        entry = [
            _make_record(self._add_site(SiteKind.PARAMETER, argument, argument.arg), argument, argument.arg)
            for argument in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs)
        ]
        start = int(ast.get_docstring(node) is not None)
        node.body[start:] = [*entry, *self._visit_block(node.body[start:])]
        self._context, self._global_names = outer

    def _visit_lambda(self, node: ast.stmt, name: str, function: ast.Lambda) -> None:
        fields = {"scope": name, "outer_scope": self._context.get("scope", ""), "parent": None}
        names = [argument.arg for argument in function.args.args]
        indices = [self._add_site(SiteKind.PARAMETER, node, parameter, **fields) for parameter in names]
        indices.append(self._add_site(SiteKind.RETURN, node, "0", function.body, **fields))
        function.body = _call_tracer("record_call", tuple(indices), *map(ast.Name, names), function.body)

    def _wrap_return(self, node: ast.stmt, value: ast.expr) -> ast.expr:
        if not isinstance(value, ast.Tuple) or any(isinstance(item, ast.Starred) for item in value.elts):
            return _call_tracer("pass_value", self._add_site(SiteKind.RETURN, node, "0", value), value)
        value.elts = [
            _call_tracer("pass_value", self._add_site(SiteKind.RETURN, node, str(index), item), item)
            for index, item in enumerate(value.elts)
        ]
        return value

    def _visit_for(self, node: ast.For) -> None:
        values = node.iter
        node.iter = _call_tracer("record_range", self._add_site(SiteKind.LOOP, values, "", values), values)
        control = {"parent": self._sites[-1], "is_in_else": False}
        counters = [
            _make_record(self._add_site(SiteKind.COUNTER, values, name, values, **control), node, name)
            for name in sorted(find_names(node.target))
        ]
        node.body = [*counters, *self._visit_block(node.body, **control)]
        node.orelse = self._visit_block(node.orelse)

    def _visit_condition(self, node: ast.If | ast.While) -> None:
        kind = SiteKind.BRANCH if isinstance(node, ast.If) else SiteKind.WHILE
        has_exit = any(isinstance(item, ast.Break | ast.Continue | ast.Return) for item in node.body)
        index = self._add_site(kind, node.test, "", node.test, has_exit=has_exit)
        node.test = _call_tracer("record_condition", index, node.test)
        node.body = self._visit_block(node.body, parent=self._sites[index], is_in_else=False)
        node.orelse = self._visit_block(node.orelse, parent=self._sites[index], is_in_else=True)

    def _visit_assignment(self, node: ast.stmt, targets: list[ast.expr], value: ast.expr) -> list[ast.stmt]:
        records = []
        for target, source in (pair for item in targets for pair in _unpack_target(item, value)):
            if not (name := get_root_name(target)):
                continue
            fields: dict[str, Any] = {}
            if isinstance(target, ast.Subscript):
                fields = {"reads": find_reads(source, target.slice)}
            if isinstance(node, ast.AugAssign):
                fields = {"reads": find_reads(node) | {name}, "terms": tuple(list_terms(node))}
            if isinstance(target, ast.Name):
                index = self._add_site(SiteKind.ASSIGNMENT, node, name, source, **fields)
                records.append(_make_record(index, node, name, is_in_place=isinstance(node, ast.AugAssign)))
            else:
                index = self._add_site(SiteKind.UPDATE, node, name, source, **fields)
                records.append(_make_record(index, node, name, *_describe_part(target), is_in_place=True))
        if isinstance(value, ast.Call) and get_function_name(value) in _PLOT_FUNCTIONS:
            records += self._visit_call(node, value)
        return records

    def _visit_call(self, node: ast.stmt, call: ast.Call) -> list[ast.stmt]:
        function, owner = get_function_name(call), getattr(call.func, "value", None)
        name = get_root_name(owner) if owner else ""
        if owner and function in _MUTATING_METHODS and name and name not in ("np", "plt", "ax", "sys"):
            index = self._add_site(SiteKind.UPDATE, node, name, *call.args)
            is_append = function == "append" and isinstance(owner, ast.Name)
            part = [f"{name}[-1]", f"{name}.__len__() - 1"] if is_append else []
            return [_make_record(index, node, name, *part, is_in_place=True)]
        is_file = function in _FILE_FUNCTIONS or any(keyword.arg == "file" for keyword in call.keywords)
        is_printed = function in ("print", "pprint") or "stdout" in ast.unparse(call.func)
        kind = SiteKind.OUTPUT if is_printed else SiteKind.FIGURE
        if is_file and name != "sys":
            kind = SiteKind.FILE
        index = self._add_site(kind, node, function, call)
        call.args = [a if isinstance(a, ast.Starred) else _call_tracer("keep_argument", index, a) for a in call.args]
        for keyword in call.keywords:
            keyword.value = _call_tracer("keep_argument", index, keyword.value)
        return [ast.fix_missing_locations(ast.copy_location(ast.Expr(_call_tracer("record_sink", index)), node))]


def _unpack_target(target: ast.expr, value: ast.expr) -> list[tuple[ast.expr, ast.expr]]:
    """Each simple target, with the part of `value` that it receives."""
    if not isinstance(target, ast.Tuple | ast.List):
        return [(target.value if isinstance(target, ast.Starred) else target, value)]
    is_parallel = isinstance(value, ast.Tuple) and len(value.elts) == len(target.elts)
    values = value.elts if is_parallel else [value] * len(target.elts)  # type: ignore[attr-defined]
    return [pair for items in zip(target.elts, values, strict=True) for pair in _unpack_target(*items)]


def _describe_part(target: ast.expr) -> list[str]:
    """Expressions for the stored value and its subscript, unless evaluating `target` again could have an effect."""
    if any(isinstance(node, ast.Call | ast.NamedExpr) for node in ast.walk(target)):
        return []
    if isinstance(target, ast.Subscript) and isinstance(target.value, ast.Name):
        return [ast.unparse(target), ast.unparse(ast.Subscript(ast.Name(TRACER_NAME), copy.copy(target.slice)))]
    return [ast.unparse(target)]


def _call_tracer(method: str, index: Any, *arguments: ast.expr) -> ast.expr:
    call = ast.Call(ast.Attribute(ast.Name(TRACER_NAME), method), [ast.Constant(index), *arguments])
    return ast.fix_missing_locations(ast.copy_location(call, arguments[-1])) if arguments else call


def _make_record(index: int, location: ast.AST, *expressions: str, is_in_place: bool = False) -> ast.stmt:
    """A statement that costs one lookup once the site has used up its quota, and that never raises."""
    call = f"{TRACER_NAME}.{'record_update' if is_in_place else 'record_value'}({index}, {', '.join(expressions)})"
    statement = ast.parse(f"if {TRACER_NAME}.quotas[{index}]:\n try: {call}\n except Exception: pass").body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, location)
    return statement
