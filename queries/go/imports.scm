(package_clause (package_identifier) @name) @definition.package

(import_spec path: (_) @module) @definition.import
(import_spec name: [(package_identifier) (blank_identifier)] @alias) @definition.import
(import_spec name: (dot) @wildcard) @definition.import

[(import_declaration) (import_spec_list)] @statement.sequence
