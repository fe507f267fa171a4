from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.code.absence import CodeSearch, has
from rubric_static.checks.code.declarations import annotation_tests, phrase, verdict_on
from rubric_static.checks.options import (
    AT_LEAST_ONE,
    Count,
    NameGlob,
    PathGlob,
    doc,
    listing,
    matches_name,
)
from rubric_static.checks.outcome import Outcome
from rubric_static.checks.registry import kind
from rubric_static.facts import code
from rubric_static.facts.code import Class, ClassKind
from rubric_static.graphs.gaps import damage_in, gap_in
from rubric_static.graphs.symbols import External, symbols
from rubric_static.workspace import Workspace

# Supertypes that are known to add no field or method that a rubric would ask for.
_BARE_SUPERTYPES = frozenset(
    {"ABC", "BaseModel", "Enum", "Generic", "IntEnum", "NamedTuple", "Protocol", "StrEnum"}
    | {"TypedDict", "object", "str", "int"}
)


@kind("class")
class ClassDeclared(Check, frozen=True):
    """A class, interface, object or enum is declared, in Kotlin or Python.

    Aliases are resolved, and what a supertype declares counts for its subclasses.
    """

    name: Annotated[tuple[NameGlob, ...], doc("Its name; any one will do.")] = ()
    form: Annotated[tuple[ClassKind, ...], doc("What it may be. By default, any.")] = ()
    modifiers: Annotated[tuple[str, ...], doc("Kotlin modifiers it has, such as `data`.")] = ()
    extends: Annotated[tuple[NameGlob, ...], doc("Supertypes it has, directly or not.")] = ()
    annotated: Annotated[tuple[NameGlob, ...], doc("Annotations or decorators it has.")] = ()
    fields: Annotated[tuple[NameGlob, ...], doc("Fields or enum entries it has.")] = ()
    methods: Annotated[tuple[NameGlob, ...], doc("Methods it has.")] = ()
    files: Annotated[tuple[PathGlob, ...], doc("The files to read. By default, all.")] = ()
    count: Annotated[Count, doc("How many such classes.")] = AT_LEAST_ONE

    shorthand = "name"
    examples = (
        passes(
            "{extends: Repository, fields: url}",
            {"Db.kt": "import data.Repository as Repo\nclass Db(val url: String) : Repo"},
        ),
        passes(
            "{name: Order, annotated: dataclass, fields: [total]}",
            {"shop.py": "from dataclasses import dataclass as d\n@d\nclass Order:\n  total: int"},
        ),
        fails("Order", {"shop.py": "# class Order\nNAME = 'class Order'"}),
        abstains("{name: Db, methods: close}", {"Db.kt": "class Db {\n  fun open() {}\n  ...\n}"}),
        abstains("Order", {"shop.ts": "class Order {}"}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        search = CodeSearch(workspace, self.files)
        named = {cls.span: (cls, symbols(workspace).full_name(cls)) for cls in search.nodes(Class)}
        candidates = [
            (span, self._test(workspace, cls))
            for span, (cls, name) in named.items()
            if not self.name or matches_name(self.name, name)
            if cls.modifiers.issuperset(self.modifiers)
        ]
        words = [glob.word for glob in self.name or self.extends or self.annotated]
        is_the_one = bool(candidates) and len(self.name) == 1 and "*" not in str(self.name[0])
        hidden_in = () if is_the_one else (type(None),)
        doubt = search.doubt(words or self.modifiers, hidden_in, found=is_the_one)
        loose = (f for f in search.nodes(code.Function) if f.span.source.fenced)
        if fragment := next((f for f in loose if matches_name(self.methods, f.name)), None):
            doubt = doubt or f"{fragment.name} at {fragment.span} may be meant for that class"
        return search.counted(candidates, self.count, self._what, doubt, lambda at: named[at][1])

    def _test(self, workspace: Workspace, cls: Class) -> Outcome:
        names = symbols(workspace)
        lineage = names.lineage(cls)
        own = [ancestor for ancestor in lineage if isinstance(ancestor, Class)]
        foreign = [
            ancestor.name
            for ancestor in lineage
            if isinstance(ancestor, External)
            if ancestor.name.rpartition(".")[2] not in _BARE_SUPERTYPES
        ]
        damage = damage_in(workspace, cls.span)
        inherits = f"it may inherit that from {foreign[0]}" if foreign else None
        gap = next(filter(None, (gap_in(workspace, ancestor) for ancestor in own)), inherits)
        supertypes = [names.full_name(ancestor) for ancestor in lineage[1:]]
        fields = [name for ancestor in own for name in _field_names(ancestor)]
        methods = [method.name for ancestor in own for method in ancestor.methods]
        tests = annotation_tests(names, cls, self.annotated, damage)
        if self.form:
            # Python has no keyword for these, so a base class may make it one.
            unsaid = (
                "a base class may make it one"
                if cls.supertypes and cls.span.source.language == "python"
                else None
            )
            tests.append(
                has(
                    cls.kind in self.form,
                    cls.name,
                    f"the form {listing(self.form)}",
                    cls.span,
                    unsaid,
                )
            )
        for wanted, present, noun, hidden in (
            (
                self.extends,
                supertypes,
                "the supertype",
                damage or inherits,
            ),
            (self.fields, fields, "the field", gap),
            (self.methods, methods, "the method", gap),
        ):
            tests += [
                has(matches_name([glob], *present), cls.name, f"{noun} {glob}", cls.span, hidden)
                for glob in wanted
            ]
        return verdict_on(cls, tests)

    @property
    def _what(self) -> str:
        return phrase(
            " ".join([*self.modifiers, " or ".join(self.form) or "class"]),
            named=self.name,
            extending=self.extends,
            annotated=self.annotated,
            with_the_fields=self.fields,
            with_the_methods=self.methods,
        )

    def describe(self) -> str:
        return f"the code declares {self.count} {self._what}"


def _field_names(cls: Class) -> list[str]:
    names = [field.name for field in cls.fields]
    for member in cls.body:
        if isinstance(member, code.EnumEntry):
            names.append(member.name)
        elif isinstance(member, code.Assign):
            names += [target.name for target in member.targets if isinstance(target, code.Name)]
        elif isinstance(member, code.Function):
            names += [member.name for a in member.annotations if a.name.endswith("property")]
    return names
