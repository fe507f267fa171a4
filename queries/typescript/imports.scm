(import_statement source: (_) @module) @definition.import
(import_statement (import_require_clause (identifier) @alias source: (_) @module))
  @definition.import
