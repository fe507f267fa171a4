; Classes. A record's components are its parameters, and so its fields.

(class_declaration name: (_) @name body: (_) @body) @definition.class
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(enum_declaration name: (_) @name body: (_) @body) @definition.enum

((record_declaration name: (_) @name parameters: (_) @parameters body: (_) @body) @definition.class
 (#set! modifier "record"))

((annotation_type_declaration name: (_) @name body: (_) @body) @definition.interface
 (#set! modifier "annotation"))

(enum_constant name: (_) @name arguments: (_)? @arguments body: (_)? @body) @definition.entry

; Functions. The rules add the modifiers and annotations of every declaration.

(method_declaration type: (_) @type name: (_) @name parameters: (_) @parameters body: (_)? @body)
  @definition.function

(annotation_type_element_declaration type: (_) @type name: (_) @name) @definition.function

((constructor_declaration parameters: (_) @parameters body: (_) @body) @definition.function
 (#set! name "constructor"))

((compact_constructor_declaration body: (_) @body) @definition.function
 (#set! name "<initialiser>"))

((static_initializer (block) @body) @definition.function
 (#set! name "<static initialiser>"))

(formal_parameter type: (_) @type name: (_) @name) @definition.parameter

(spread_parameter (_) @type . "..." @variadic (variable_declarator name: (_) @name))
  @definition.parameter

(marker_annotation name: (_) @name) @definition.annotation
(annotation name: (_) @name arguments: (_) @arguments) @definition.annotation
(element_value_pair key: (_) @name value: (_) @value) @expression.argument

[(class_body) (interface_body) (annotation_type_body) (enum_body) (enum_body_declarations)
 (constructor_body)] @statement.sequence
