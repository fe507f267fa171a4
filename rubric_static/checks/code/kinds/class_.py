from collections.abc import Iterator
from itertools import chain
from typing import Annotated

from rubric_static.checks.base import Check, abstains, fails, passes
from rubric_static.checks.code.declarations import (
    EXPORTING,
    annotation_tests,
    exported_within,
    generating,
    has,
    phrase,
    verdict_on,
)
from rubric_static.checks.code.search import CodeSearch
from rubric_static.checks.options import (
    AT_LEAST_ONE,
    Count,
    NameGlob,
    PathGlob,
    doc,
    how_often,
    listing,
    matches_name,
    with_article,
)
from rubric_static.checks.outcome import Outcome
from rubric_static.checks.registry import kind
from rubric_static.facts import code
from rubric_static.facts.code import Class, ClassKind
from rubric_static.graphs.gaps import damage_in, gap_in
from rubric_static.graphs.hierarchy import hierarchy
from rubric_static.graphs.symbols import External, symbols
from rubric_static.languages import language_of
from rubric_static.workspace import Workspace

_NOUNS = ("class", "classes", "interface", "interfaces", "object", "objects")


@kind("class")
class ClassDeclared(Check, frozen=True):
    """A class, interface, object or enum is declared.

    Aliases are resolved, and what a supertype declares counts for its subclasses. It abstains
    on a missing member that a library's supertype or left-out code may supply.
    """

    name: Annotated[tuple[NameGlob, ...], doc("Its name; any one will do.")] = ()
    form: Annotated[tuple[ClassKind, ...], doc("What it may be. By default, any.")] = ()
    modifiers: Annotated[tuple[str, ...], doc("Modifiers it has, such as `abstract`.")] = ()
    extends: Annotated[tuple[NameGlob, ...], doc("Supertypes it has, directly or not.")] = ()
    annotated: Annotated[tuple[NameGlob, ...], doc("Annotations or decorators it has.")] = ()
    fields: Annotated[tuple[NameGlob, ...], doc("Fields or enum entries it has.")] = ()
    methods: Annotated[tuple[NameGlob, ...], doc("Methods it has.")] = ()
    files: Annotated[tuple[PathGlob, ...], doc("The files to read. By default, all.")] = ()
    count: Annotated[Count, doc("How many such classes.")] = AT_LEAST_ONE

    capability = "declarations"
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
        abstains("Order", {"shop.rb": "class Order\nend"}),
        passes("{modifiers: record, fields: total}", {"Order.java": "record Order(int total) {}"}),
        fails("{name: Db, extends: Closeable}", {"Db.java": "class Db implements Runnable {}"}),
        abstains("{methods: getName}", {"User.java": "@Getter class User { String name; }"}),
        passes(
            "{name: Db, fields: url}", {"db.ts": "class Db { constructor(private url: string) {} }"}
        ),
        fails("{name: Props, form: interface}", {"row.tsx": "type Props = { id: string };"}),
        abstains("{name: Db, methods: close}", {"db.js": "class Db extends pooled(Base) {}"}),
    )

    def run(self, workspace: Workspace) -> Outcome:
        search = CodeSearch(workspace, self.files, capability=self.capability)
        named = {cls.span: (cls, symbols(workspace).full_name(cls)) for cls in search.nodes(Class)}
        candidates = [
            (span, self._test(workspace, cls))
            for span, (cls, name) in named.items()
            if not self.name or any(glob.names_declaration(name) for glob in self.name)
            if cls.modifiers.issuperset(self.modifiers) or self._may_be_exported(workspace, cls)
        ]
        words = [glob.word for glob in self.name or self.extends or self.annotated]
        is_the_one = bool(candidates) and len(self.name) == 1 and "*" not in str(self.name[0])
        hidden_in = () if is_the_one else (type(None),)
        phrases = [f"{one} {noun}" for one in self.modifiers if not words for noun in _NOUNS]
        gaps = search.gaps(words or self.modifiers, hidden_in, found=is_the_one, in_prose=phrases)
        return search.quantify(
            self._sought,
            candidates,
            chain(gaps, self._loose_methods(search)),
            self.count,
            identity=lambda span: named[span][1],
        )

    def _may_be_exported(self, workspace: Workspace, cls: Class) -> str | None:
        missing = set(self.modifiers) - cls.modifiers
        return (
            exported_within(symbols(workspace), cls) if missing and missing <= EXPORTING else None
        )

    def _loose_methods(self, search: CodeSearch) -> Iterator[str]:
        for function in search.nodes(code.Function):
            if function.span.source.fenced and matches_name(self.methods, function.name):
                yield f"{function.name} at {function.span} may be meant as a method of the class"

    def _test(self, workspace: Workspace, cls: Class) -> Outcome:
        names, language = symbols(workspace), language_of(cls)
        rules = language.classes
        lineage = names.lineage(cls)
        own = [ancestor for ancestor in lineage if isinstance(ancestor, Class)]
        foreign = [
            ancestor.name
            for ancestor in lineage
            if isinstance(ancestor, External)
            if ancestor.name.rpartition(".")[2] not in rules.bare_supertypes
        ]
        damage = damage_in(workspace, cls.span)
        inherits = f"{cls.name} extends {foreign[0]}, which is not shown" if foreign else None
        gap = next(filter(None, (gap_in(workspace, ancestor) for ancestor in own)), inherits)
        supertypes = hierarchy(workspace).supertype_names(cls)
        fields = [name for ancestor in own for name in _field_names(ancestor)]
        methods = [method.name for ancestor in own for method in names.methods(ancestor)]
        implied = None if rules.names_interfaces else "an interface is implemented by methods alone"
        tests = annotation_tests(names, cls, self.annotated, damage)
        if how := self._may_be_exported(workspace, cls):
            tests.append(has(False, cls.name, "the modifier export", cls.span, how))
        for other in names.scopes.around[cls].definitions.get(cls.name, ()) if rules.erased else ():
            if other.is_only_a_type and other.node is not cls:
                gap = gap or f"{cls.name} is also declared at {other.node.span}"
        if self.form:
            is_open = cls.supertypes and rules.form_is_inherited
            unsaid = f"a supertype may decide the form of {cls.name}" if is_open else None
            form = f"the form {listing(self.form)}"
            tests.append(has(cls.kind in self.form, cls.name, form, cls.span, unsaid))
        for wanted, present, noun, hidden in (
            (self.extends, supertypes, "the supertype", damage or inherits or implied),
            (self.fields, fields, "the field", gap),
            (self.methods, methods, "the method", gap),
        ):
            for glob in wanted:
                made = (generating(one, glob) for one in own if wanted is not self.extends)
                doubt = hidden or next(filter(None, made), None)
                if (
                    wanted is self.methods
                    and language.option_objects
                    and matches_name([glob], *fields)
                ):
                    doubt = doubt or f"the field {glob} may hold a function"
                is_there = matches_name([glob], *present)
                tests.append(has(is_there, cls.name, f"{noun} `{glob}`", cls.span, doubt))
        return verdict_on(cls, tests)

    @property
    def _sought(self) -> str:
        return phrase(
            with_article(" ".join([*self.modifiers, " or ".join(self.form) or "class"])),
            named=self.name,
            extending=self.extends,
            annotated=self.annotated,
            with_the_fields=self.fields,
            with_the_methods=self.methods,
        )

    def describe(self) -> str:
        return f"the code declares {self._sought}{how_often(self.count)}"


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
