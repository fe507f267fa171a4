; JavaScript is read with TypeScript's grammars, so these queries serve both.

(call_expression function: (_) @callee arguments: (_) @arguments) @expression.call
(new_expression constructor: (_) @callee arguments: (_)? @arguments) @expression.call

[(string) (template_string) (regex)] @expression.string
[(comment) (html_comment) (hash_bang_line)] @text.comment
