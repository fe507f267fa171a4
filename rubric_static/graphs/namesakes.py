"""Whether a call that is only spelled like a name means it.

`db.close` names a variable's method, and is met by its spelling. `os.system` names a module's
function, and no variable or alias that is called `os` makes a call one.
"""

from typing import Literal

from rubric_static.facts import code
from rubric_static.facts.code import Call, Class, Expr, Import
from rubric_static.graphs.call_names import is_undeclared, root_import
from rubric_static.graphs.calls import calls
from rubric_static.graphs.symbols import External, symbols
from rubric_static.languages import language_of
from rubric_static.workspace import Workspace, per_workspace

Answer = Literal["yes", "maybe", "no"]
_LITERALS = (code.Collection, code.Comprehension, code.Constant, code.Dictionary, code.Template)


def as_written(workspace: Workspace, call: Call, wanted: str) -> Answer:
    """For a call whose spelling matches, though nothing that it resolves to does."""
    language = language_of(call)
    first, dot, _ = wanted.partition(".")
    node = root_import(workspace, call.callee)
    if node and node.alias == first and _names_a_module(workspace, node):
        return "yes"
    if node and node.alias == first and first != _real_name(workspace, node):
        if first in language.library_modules or wanted in language.builtins:
            return "no"
        return "yes" if _abbreviates(first, node.qualified) else "maybe"
    if not dot:
        return "maybe" if wanted in language.builtins else "yes"
    if node and not node.name and first == _real_name(workspace, node):
        return "yes"
    if first in language.library_modules:
        return as_module_function(workspace, call, wanted)
    is_module = first in language.namespaces.standard_modules or first in _libraries(workspace)
    return "maybe" if is_module and not _is_from(workspace, call, first) else "yes"


def as_module_function(workspace: Workspace, call: Call, wanted: str) -> Answer:
    """For a call of the right last name, on a receiver that did not resolve to the right thing."""
    module, *middle, _ = wanted.split(".") if "." in wanted else ("", "")
    is_function = module in language_of(call).library_modules and all(map(str.islower, middle))
    is_function |= wanted in language_of(call).static_functions
    receiver = call.receiver
    if not is_function or _is_from(workspace, call, module):
        return "maybe"
    is_script = language_of(call).namespaces.importer_names_modules
    if is_script and _is_apart(workspace, receiver or call.callee, module):
        return "no"
    if receiver is None or is_undeclared(workspace, receiver):
        return "maybe"
    if calls(workspace).type_of(receiver) or _is_literal(workspace, receiver):
        return "no"
    # Only code that uses the module can have put it, or something that it made, in a variable.
    is_namesake = isinstance(receiver, code.Name | code.Attribute) and receiver.name == module
    return "no" if is_namesake and module not in _used_libraries(workspace) else "maybe"


def _is_apart(workspace: Workspace, receiver: Expr, module: str) -> bool:
    """Whether no code hands on the module, or makes something with it, that this could be."""
    names = symbols(workspace)
    if is_undeclared(workspace, receiver):
        first = (code.dotted(receiver) or "").partition(".")[0]
        is_global = first[:1].isupper() or first in language_of(receiver).library_modules
        return is_global and first != module
    aliases = calls(workspace).aliases
    if isinstance(aliases.unaliased(receiver), code.Index):
        return False
    node, scope = root_import(workspace, receiver), names.scopes.around.get(receiver)
    if node and scope and not scope.family.is_understood(node, scope.module):
        return False
    return module not in _libraries(workspace) and module not in _handed_on(workspace)


@per_workspace
def _handed_on(workspace: Workspace) -> set[str]:
    """The names that are used as a value or a type, and not only before a dot."""
    index = symbols(workspace).scopes
    names = (n for n in index.all(code.Name) if type(index.parent.get(n)) is not code.Attribute)
    return {node.name for node in names} | {t.name.casefold() for t in index.all(code.TypeRef)}


def _names_a_module(workspace: Workspace, node: Import) -> bool:
    """Whether its alias is the only name that the module has in code, and no other module's."""
    scope, alias = symbols(workspace).scopes.around[node], node.alias or ""
    if not scope.family.importer_names_modules or node.name not in (None, "default"):
        return False
    is_taken = alias in scope.language.library_modules | scope.language.builtins
    return not is_taken or (alias in node.module and scope.family.is_library(node))


def by_customary_name(workspace: Workspace, call: Call, wanted: str) -> Answer:
    """A check says `React.useState` or `jwt.sign`, though code need not name those modules."""
    node = root_import(workspace, calls(workspace).aliases.unaliased(call.callee))
    owner = wanted.rpartition(".")[0]
    if not (node and owner and language_of(call).namespaces.importer_names_modules):
        return "no"
    for name in calls(workspace).resolved_names(call):
        module = name.rpartition(".")[0]
        if owner.casefold() in module.casefold().replace("/", ".").split("."):
            return "yes"
        is_module = owner in language_of(call).library_modules or owner in _libraries(workspace)
        if owner in module.split("-") or (
            not is_module and _abbreviates(owner.strip("_$"), module)
        ):
            return "maybe"
    return "no"


def _real_name(workspace: Workspace, node: Import) -> str:
    family = symbols(workspace).scopes.around[node].family
    return family.outside_name(node).rpartition("/")[2].rpartition(".")[2]


def _abbreviates(alias: str, name: str) -> bool:
    """As `np` does `numpy`. A check may use such a customary alias."""
    letters = iter(name.casefold())
    return all(letter in letters for letter in alias.casefold())


def _is_from(workspace: Workspace, call: Call, library: str) -> bool:
    """Whether the receiver is of a class of that library, or of one that extends such a class."""
    index = calls(workspace)
    owner = index.type_of(call.receiver) if call.receiver else None
    lineage = index.symbols.lineage(owner) if isinstance(owner, Class) else [owner]
    return any(isinstance(b, External) and _library(b.name) == library for b in lineage)


def _library(name: str) -> str:
    """`os` for `os.path.join`, and `http` for `net/http.Get`."""
    return name.rpartition("/")[2].partition(".")[0]


def _is_literal(workspace: Workspace, expr: Expr) -> bool:
    aliases = calls(workspace).aliases
    expr = aliases.unaliased(expr)
    held = aliases.held(expr) or expr
    return isinstance(held, _LITERALS) or getattr(held, "operator", "") == "regex"


@per_workspace
def _libraries(workspace: Workspace) -> set[str]:
    """The top-level names of all that is imported from outside the submission."""
    names = symbols(workspace)
    found = (t for node in names.scopes.all(Import) for t in names.imported(node))
    return {_library(target.name) for target in found if isinstance(target, External)}


@per_workspace
def _used_libraries(workspace: Workspace) -> set[str]:
    """Those that an expression or a type refers to, or that a call names in a string."""
    names = symbols(workspace)
    index = names.scopes
    used: list[code.Name | code.TypeRef] = [*index.all(code.Name), *index.all(code.TypeRef)]
    found = {t.name for node in used for t in names.resolve(node) if isinstance(t, External)}
    for argument in index.all(code.Argument):
        if isinstance(argument.value, code.Constant):
            found.add(str(argument.value.value))
    for module in index.of_module:
        found.update(names.outside_wildcards(module))
    return set(map(_library, found))
