# This library is also compiled for browsers, and draws the model's pictures, so it uses no SDL.
tickfield_library(tf_scenery
  SOURCES atlas.c check.c draw.c quad.c scenery.c stamps.c texture.c
  LINKS tf_schema PkgConfig::libzstd m)
set_target_properties(tf_scenery PROPERTIES POSITION_INDEPENDENT_CODE ON)

if(TICKFIELD_WINDOW)
  tickfield_library(tf_scenery_sdl
    SOURCES sdl/renderer.c sdl/surface.c
    LINKS tf_scenery PkgConfig::sdl2 PkgConfig::SDL2_image PkgConfig::libpng)
endif()
