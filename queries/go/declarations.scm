; Types. An embedded type lends its fields and methods, as a supertype does.

(type_spec name: (_) @name type: (struct_type (field_declaration_list) @body)) @definition.class

(type_spec
  type: (struct_type (field_declaration_list (field_declaration !name type: (_) @supertype))))
  @definition.class

(type_spec
  type: (struct_type
    (field_declaration_list
      (field_declaration
        !name
        type: [(type_identifier) @field (qualified_type name: (_) @field)]))))
  @definition.class

(type_spec name: (_) @name type: (interface_type) @body) @definition.interface
(type_spec type: (interface_type (type_elem . (_) @supertype .))) @definition.interface

(type_spec
  name: (_) @name
  type: [(type_identifier) (qualified_type) (generic_type) (pointer_type) (parenthesized_type)
         (array_type) (slice_type) (map_type) (channel_type) (function_type)] @basis)
  @definition.class

(type_alias name: (_) @name type: (_) @type) @definition.alias

(field_declaration name: (_) @name type: (_) @type) @definition.variable

[(type_identifier) (qualified_type)] @reference.type
(pointer_type (_) @name) @reference.type
(generic_type type: (_) @name) @reference.type

; Functions.

(function_declaration
  name: (_) @name
  parameters: (_) @parameters
  result: (_)? @type
  body: (_)? @body) @definition.function

(method_declaration
  receiver: (parameter_list (parameter_declaration name: (_)? @self type: (_) @owner))
  name: (_) @name
  parameters: (_) @parameters
  result: (_)? @type
  body: (_)? @body) @definition.function

(type_spec
  type: (interface_type
    (method_elem name: (_) @name parameters: (_) @parameters result: (_)? @type)
    @definition.function))

(func_literal parameters: (_) @parameters body: (_) @body) @expression.lambda

(parameter_declaration type: (_) @type) @definition.parameter
(parameter_declaration name: (_) @name) @definition.parameter
(variadic_parameter_declaration name: (_)? @name "..." @variadic) @definition.parameter

; A name that starts with a capital is exported.

([(function_declaration name: (_) @_name)
  (method_declaration name: (_) @_name)
  (method_elem name: (_) @_name)] @definition.function
 (#not-match? @_name "^[A-Z]")
 (#set! modifier "private"))

((type_spec name: (_) @_name) @definition.class
 (#match? @_name "^[A-Z]")
 (#set! modifier "public"))

((type_spec name: (_) @_name) @definition.class
 (#not-match? @_name "^[A-Z]")
 (#set! modifier "private"))

; Variables.

([(var_spec name: (identifier) @name) (const_spec name: (identifier) @name)] @definition.variable)
([(var_spec type: (_) @type) (const_spec type: (_) @type)] @definition.variable)
([(var_spec value: (_) @value) (const_spec value: (_) @value)] @definition.variable)
(short_var_declaration left: (_) @name right: (_) @value) @definition.variable
(range_clause left: (_) @name ":=" right: (_) @iterable) @definition.variable

[(type_declaration) (field_declaration_list) (interface_type)
 (var_declaration) (var_spec_list) (const_declaration)] @statement.sequence
