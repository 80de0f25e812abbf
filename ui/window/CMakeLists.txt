# The desktop's shell around ui/presenter: SDL's window, input, text and sound, and a cache on disk.
tickfield_library(tf_window
  SOURCES cache.c display.c fonts.c gamepads.c identity_code.c input.c loops.c sdl_platform.c
          sound_file.c sounds.c surface_fill.c text_renderer.c text_runs.c volume.c waker.c
          window.c
  LINKS tf_presenter tf_scenery_sdl PkgConfig::SDL2_ttf PkgConfig::SDL2_mixer PkgConfig::fontconfig
        PkgConfig::sndfile PkgConfig::x11 PkgConfig::fribidi PkgConfig::harfbuzz)

tickfield_program(tickfield-ui SOURCES main.c LINKS tf_window)
