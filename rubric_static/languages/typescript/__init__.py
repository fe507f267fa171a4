"""The records of TypeScript and TSX, which share JavaScript's front end."""

from msgspec.structs import replace

from rubric_static.languages.javascript import JAVASCRIPT

TYPESCRIPT = replace(JAVASCRIPT, name="typescript", title="TypeScript")
TSX = replace(JAVASCRIPT, name="tsx", title="TSX")
