; Declared in the body: dataclasses, NamedTuple, TypedDict, pydantic, attrs.
(class_definition
  body: (block (assignment left: (identifier) @field)))

; Set on the instance by a method.
(assignment
  left: (attribute object: (identifier)) @field)

(pattern_list
  (attribute object: (identifier)) @field)
