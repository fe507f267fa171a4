(package_header (identifier) @name) @definition.package

(import_header
  [(identifier) @module
   (import_alias) @alias
   (wildcard_import) @wildcard]) @definition.import
