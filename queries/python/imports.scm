(import_statement
  name: [
    (dotted_name) @module
    (aliased_import name: (dotted_name) @module alias: (identifier) @alias)
  ]) @import

(import_from_statement
  module_name: (_) @module
  name: [
    (dotted_name) @name
    (aliased_import name: (dotted_name) @name alias: (identifier) @alias)
  ]) @import

(import_from_statement
  module_name: (_) @module
  (wildcard_import) @name) @import

(future_import_statement
  "__future__" @module
  name: (dotted_name) @name) @import
