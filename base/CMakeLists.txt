# Memory and text only: the world links this.
tickfield_library(tf_base
  SOURCES arena.c map.c memory.c problem.c text.c vector.c
  LINKS PkgConfig::libutf8proc)

tickfield_library(tf_os
  SOURCES clock.c duration.c file.c log.c log_never_wait.c options.c
  LINKS tf_base)

set_target_properties(tf_base tf_os PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_subdirectory(net)
add_subdirectory(websocket)
