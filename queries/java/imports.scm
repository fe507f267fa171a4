(package_declaration [(identifier) (scoped_identifier)] @name) @definition.package

(import_declaration (scoped_identifier scope: (_) @module name: (_) @name) .) @definition.import
(import_declaration [(identifier) (scoped_identifier)] @module (asterisk) @wildcard)
  @definition.import
