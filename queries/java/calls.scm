; The rules read a call's parts, since a match that waited for them would slow a long chain.
[(method_invocation) (object_creation_expression) (explicit_constructor_invocation)]
  @expression.call

(identifier) @expression.name
(parenthesized_expression) @expression.group
(string_literal) @expression.string
[(true) (false) (null_literal)] @expression.constant
[(line_comment) (block_comment)] @text.comment
