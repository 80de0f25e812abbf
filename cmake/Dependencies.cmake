# Each library becomes the target PkgConfig::<name>.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_program(PROTOC protoc REQUIRED)
find_program(PROTOC_GEN_C protoc-gen-c REQUIRED)

set(libraries libzmq libczmq libprotobuf-c lua5.4 mpfr sqlite3 libzstd zlib libxxhash libsodium
              libxml-2.0 jansson libwebsockets openssl libutf8proc icu-i18n libqrencode libpcre2-8 stb)
if(TICKFIELD_WINDOW)
  list(APPEND libraries sdl2 SDL2_image SDL2_ttf SDL2_mixer libpng fontconfig sndfile
                        x11 fribidi harfbuzz)
endif()
if(TICKFIELD_TESTS)
  list(APPEND libraries cmocka)
endif()

# FindPkgConfig sorts a library's -isystem flags one way when it asks pkg-config, and another when
# it reads its cache, so that a second configuration would compile everything again. Filling the
# cache first, in a scope of its own, makes every configuration like the second.
function(fill_pkg_config_cache library)
  pkg_check_modules(${library} REQUIRED QUIET ${library})
endfunction()
foreach(library ${libraries})
  fill_pkg_config_cache(${library})
  pkg_check_modules(${library} REQUIRED QUIET IMPORTED_TARGET GLOBAL ${library})
endforeach()

# Lua is linked in, so that the linker can wrap what it calls: see model/lua/sandbox/wrappers.h.
find_library(LUA_ARCHIVE liblua5.4.a HINTS ${lua5.4_LIBDIR} REQUIRED)
set_target_properties(PkgConfig::lua5.4 PROPERTIES INTERFACE_LINK_LIBRARIES "${LUA_ARCHIVE};m")

# deploy/setup fills these two.
set(TICKFIELD_SOURCES ${PROJECT_SOURCE_DIR}/build/sources CACHE PATH
    "The sources of the libraries that the page compiles to WebAssembly; see deploy/sources")
set(TICKFIELD_VENV ${PROJECT_SOURCE_DIR}/build/venv CACHE PATH
    "A Python environment with deploy/requirements.txt, for the tests that drive a browser")
