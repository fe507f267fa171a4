; One statement can import several names, so each of them is the import.

(import_statement name: (dotted_name) @module @definition.import)

(import_statement
  name: (aliased_import name: (dotted_name) @module alias: (identifier) @alias) @definition.import)

(import_from_statement module_name: (_) @module name: (dotted_name) @name @definition.import)

(import_from_statement
  module_name: (_) @module
  name: (aliased_import name: (dotted_name) @name alias: (identifier) @alias) @definition.import)

(import_from_statement module_name: (_) @module (wildcard_import) @wildcard @definition.import)

(future_import_statement "__future__" @module name: (dotted_name) @name @definition.import)
