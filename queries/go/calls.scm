(call_expression function: (_) @callee arguments: (_) @arguments) @expression.call
(variadic_argument (_) @value) @expression.spread

; The grammar takes `Map[int](x)` for a conversion.
(type_conversion_expression type: (generic_type) @callee operand: (_) @argument) @expression.call

; `Client{Timeout: t}` is Go's constructor call. Inside `[]Client{...}` its type is left out.
(composite_literal
  type: [(type_identifier) (qualified_type) (generic_type)] @callee
  body: (_) @arguments) @expression.call

(composite_literal
  type: (slice_type element: [(type_identifier) (qualified_type) (pointer_type)] @callee)
  body: (literal_value (literal_element (literal_value) @arguments @expression.call)))

(keyed_element key: (literal_element (identifier) @name) value: (_) @value) @expression.argument

(selector_expression operand: (_) @target field: (_) @name) @expression.member
[(identifier) (field_identifier)] @expression.name
[(parenthesized_expression) (expression_list) (literal_element)] @expression.group
(unary_expression operator: "&") @expression.group

(interpreted_string_literal) @expression.string
((raw_string_literal) @expression.string (#set! raw))
[(int_literal) (float_literal)] @expression.number
(unary_expression operator: "-" operand: [(int_literal) (float_literal)]) @expression.number
[(true) (false) (nil)] @expression.constant

; Enough of the statements to tell which calls may never be reached.

(if_statement condition: (false) consequence: (block (statement_list) @statement.skipped))
[(block) (statement_list) (expression_statement)] @statement.sequence
[(return_statement) (break_statement) (continue_statement) (goto_statement)] @statement.exit
(assignment_statement left: (_) @target operator: _ @operator right: (_) @value)
  @statement.assignment

(comment) @text.comment
