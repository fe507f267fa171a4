(function_definition
  name: (identifier) @name
  parameters: (parameters) @parameters
  body: (block) @body) @declaration

(class_definition
  name: (identifier) @name
  body: (block) @body) @declaration
