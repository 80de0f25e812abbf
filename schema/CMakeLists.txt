file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} *.proto)
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

list(TRANSFORM protos PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE inputs)
list(TRANSFORM protos REPLACE "(.+)\\.proto$" "${generated}/\\1.pb-c.c" OUTPUT_VARIABLE sources)
list(TRANSFORM sources REPLACE "\\.c$" ".h" OUTPUT_VARIABLE headers)
add_custom_command(OUTPUT ${sources} ${headers} DEPENDS ${inputs}
  COMMAND ${PROTOC} --plugin=${PROTOC_GEN_C} --c_out=${generated} ${protos}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)

tickfield_library(tf_schema
  SOURCES ${sources} codec.c image.c
  LINKS tf_base PkgConfig::libprotobuf-c)
set_target_properties(tf_schema PROPERTIES POSITION_INDEPENDENT_CODE ON)
