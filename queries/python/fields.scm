; Declared in the body: dataclasses, NamedTuple, TypedDict, pydantic, attrs.
(class_definition
  body: (block (assignment left: (identifier) @reference.field)))

; Set on the instance by a method.
(assignment
  left: (attribute object: (identifier)) @reference.field)

(pattern_list
  (attribute object: (identifier)) @reference.field)
