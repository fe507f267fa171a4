; Calls are not here: the grammar groups them wrongly with operators, so they are regrouped in code.
; Alternatives stay flat: in a nested list, tree-sitter captures only some of them.

(class_declaration
  [(type_identifier) @name
   (modifiers) @modifiers
   "interface" @kind
   "enum" @kind
   (primary_constructor) @parameters
   (delegation_specifier) @supertype
   (class_body) @body
   (enum_class_body) @body]) @definition.class

(object_declaration
  [(type_identifier) @name
   (modifiers) @modifiers
   (delegation_specifier) @supertype
   (class_body) @body]) @definition.object

(companion_object
  [(type_identifier) @name
   (delegation_specifier) @supertype
   (class_body) @body]) @definition.object

(object_literal
  [(delegation_specifier) @supertype
   (class_body) @body]) @definition.object

(enum_entry
  [(simple_identifier) @name
   (value_arguments) @arguments
   (class_body) @body]) @definition.entry

(function_declaration
  [(simple_identifier) @name
   (modifiers) @modifiers
   (type_parameters) @type_parameters
   (receiver_type) @receiver
   (function_value_parameters) @parameters
   (user_type) @type
   (nullable_type) @type
   (function_type) @type
   (function_body) @body]) @definition.function

(property_declaration
  [(variable_declaration) @name
   (multi_variable_declaration) @name
   (modifiers) @modifiers
   (binding_pattern_kind) @keyword
   (receiver_type) @receiver
   (property_delegate) @delegate
   (getter) @getter]) @definition.variable

(type_alias
  [(type_identifier) @name
   (user_type) @type
   (nullable_type) @type
   (function_type) @type]) @definition.alias
