# client.wasm: the screen, the scenery and the facade's client, from the window's own sources, with
# the libraries that they use.
set(sodium ${TICKFIELD_SOURCES}/libsodium/src/libsodium)
set(zstd ${TICKFIELD_SOURCES}/libzstd/lib)

# Two headers come from this machine's packages. They are copied, since their folder holds glibc's.
find_file(JANSSON_CONFIG jansson_config.h HINTS ${jansson_INCLUDEDIR} REQUIRED)
find_file(XXHASH_HEADER xxhash.h HINTS ${libxxhash_INCLUDEDIR} REQUIRED)
file(COPY ${JANSSON_CONFIG} ${XXHASH_HEADER} DESTINATION ${CMAKE_CURRENT_BINARY_DIR}/include)

set(wasm_flags --target=wasm32-wasi -nostdlibinc -mbulk-memory -ftls-model=local-exec
               -fvisibility=hidden -D_GNU_SOURCE -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
foreach(folder ${WASI_HEADERS} ${CMAKE_CURRENT_BINARY_DIR}/include ${PROJECT_BINARY_DIR}/generated
               ${TICKFIELD_SOURCES}/jansson/src ${TICKFIELD_SOURCES}/protobuf-c
               ${TICKFIELD_SOURCES}/utf8proc ${sodium}/include ${zstd})
  list(APPEND wasm_flags -isystem ${folder})
endforeach()

# wasm_compile(GROUP SOURCES ... FLAGS ...) adds to the list `objects`.
function(wasm_compile group)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS")
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${group})
  foreach(source ${arg_SOURCES})
    cmake_path(GET source STEM name)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${group}/${name}.o)
    add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d
      COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${WASM_CLANG} ${wasm_flags} ${arg_FLAGS}
              -MD -MF ${object}.d -c ${source} -o ${object}
      WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
      COMMENT "Compiling ${group}/${name} to WebAssembly" VERBATIM)
    list(APPEND objects ${object})
  endforeach()
  set(objects ${objects} PARENT_SCOPE)
endfunction()

# ---- Tickfield's own code

set(own_flags -std=gnu17 -Os -Wall -Wextra -Wshadow -DXXH_INLINE_ALL -I${PROJECT_SOURCE_DIR}
              -I${PROJECT_SOURCE_DIR}/facade/include)
if(TICKFIELD_WERROR)
  list(APPEND own_flags -Werror)
endif()

get_target_property(sources tf_base SOURCES)
list(APPEND sources log.c)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/base/)
wasm_compile(base SOURCES ${sources} FLAGS ${own_flags})

set(sources command game report scenery)
list(TRANSFORM sources REPLACE ".+" "${PROJECT_BINARY_DIR}/generated/schema/\\0.pb-c.c")
list(APPEND sources ${PROJECT_SOURCE_DIR}/schema/codec.c ${PROJECT_SOURCE_DIR}/schema/image.c)
wasm_compile(schema SOURCES ${sources} FLAGS ${own_flags})

foreach(folder facade/client ui/scenery ui/presenter ui/web/module)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.c)
  wasm_compile(${folder} SOURCES ${sources} FLAGS ${own_flags})
endforeach()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/ui/screen/*.c)
wasm_compile(ui/screen SOURCES ${sources} FLAGS ${own_flags})

# ---- The libraries: only the files that are needed

wasm_compile(protobuf-c SOURCES ${TICKFIELD_SOURCES}/protobuf-c/protobuf-c/protobuf-c.c FLAGS -Os -w)
wasm_compile(utf8proc SOURCES ${TICKFIELD_SOURCES}/utf8proc/utf8proc.c
             FLAGS -Os -w -DUTF8PROC_STATIC)

file(CONFIGURE OUTPUT include/jansson_private_config.h
     CONTENT "#define HAVE_STDINT_H 1\n#define INITIAL_HASHTABLE_ORDER 3\n")
file(GLOB sources ${TICKFIELD_SOURCES}/jansson/src/*.c)
wasm_compile(jansson SOURCES ${sources} FLAGS -Os -w -DHAVE_CONFIG_H)

file(GLOB sources ${zstd}/common/*.c ${zstd}/decompress/*.c)
wasm_compile(zstd SOURCES ${sources}
             FLAGS -Os -w -DZSTDLIB_VISIBLE= -DZSTDERRORLIB_VISIBILITY= -DZSTD_NO_INLINE
                   -DHUF_FORCE_DECOMPRESS_X1 -DZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)

set(sources crypto_generichash/crypto_generichash crypto_generichash/blake2b/ref/blake2b-ref
            crypto_generichash/blake2b/ref/blake2b-compress-ref
            crypto_generichash/blake2b/ref/generichash_blake2b sodium/core sodium/utils)
list(TRANSFORM sources REPLACE ".+" "${sodium}/\\0.c")
wasm_compile(sodium SOURCES ${sources}
             FLAGS -O2 -w -I${sodium}/include/sodium -DCONFIGURED -DSODIUM_STATIC
                   -DNATIVE_LITTLE_ENDIAN -D_WASI_EMULATED_SIGNAL)

# The stack comes first in memory, so that overflowing it traps. Addresses stay under 2 GiB, since
# JavaScript reads them as signed.
add_custom_command(OUTPUT ${page}/client.wasm DEPENDS ${objects}
  COMMAND ${WASM_CLANG} --target=wasm32-wasi -mexec-model=reactor ${objects} -o ${page}/client.wasm
          -Wl,--export-dynamic,--strip-all,--stack-first,-z,stack-size=1048576
          -Wl,--max-memory=2147483648
  COMMENT "Linking client.wasm" VERBATIM)

# Their licences ask that a copy go with the module.
set(notices "client.wasm holds these libraries.\n")
foreach(file ${TICKFIELD_SOURCES}/jansson/LICENSE ${TICKFIELD_SOURCES}/libsodium/LICENSE
             ${TICKFIELD_SOURCES}/libzstd/LICENSE ${TICKFIELD_SOURCES}/protobuf-c/LICENSE
             ${TICKFIELD_SOURCES}/utf8proc/LICENSE.md /usr/share/doc/libxxhash-dev/copyright
             /usr/share/doc/wasi-libc/copyright)
  if(EXISTS ${file})
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(GET folder FILENAME library)
    file(READ ${file} text)
    string(APPEND notices "\n==== ${library}\n\n${text}")
  endif()
endforeach()
file(CONFIGURE OUTPUT ${page}/licences.txt CONTENT "@notices@" @ONLY)
