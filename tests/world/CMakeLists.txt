tickfield_library(tf_test_world SOURCES chaos.c theatre.c tour.c LINKS tf_world PkgConfig::cmocka)

foreach(suite batches border border_damage border_fields border_players border_properties check
    holders limits mail moderation moves players pushes queries reload sketch)
  string(REPLACE _ - name ${suite})
  tickfield_test(world-${name} SOURCES test_${suite}.c LINKS tf_test_world Threads::Threads)
endforeach()
set_tests_properties(world-sketch PROPERTIES LABELS threads)
tickfield_test(world-properties SOURCES test_properties.c LINKS tf_test_world)
target_link_options(test-world-properties PRIVATE LINKER:--wrap=message_new)

tickfield_test(world-abandon SOURCES test_abandon.c LINKS tf_test_world)
target_link_options(test-world-abandon PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=reallocarray,--wrap=free)

tickfield_fuzzer(cargo SOURCES fuzz_cargo.c LINKS tf_test_world)
tickfield_fuzzer(display SOURCES fuzz_display.c LINKS tf_json)

foreach(verb test check)
  tickfield_register_test(world-lua-${verb} tickfield-model ${verb} ${CMAKE_CURRENT_SOURCE_DIR}/yard)
endforeach()
