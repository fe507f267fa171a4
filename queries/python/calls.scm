; The arguments follow the callee. To wait for them would take square time on a chain of calls.
(call function: (_) @callee) @expression.call
