(package_header (identifier) @name) @owner

(import_header
  [(identifier) @name
   (import_alias) @alias
   (wildcard_import) @wildcard]) @owner
