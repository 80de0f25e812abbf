set(games ${CMAKE_CURRENT_SOURCE_DIR})
set(model $<TARGET_FILE:tickfield-model>)

tickfield_test(game-loading SOURCES test_loading.c sample.c LINKS tf_game)
tickfield_test(game-maps SOURCES test_maps.c sample.c LINKS tf_game)
tickfield_test(game-json SOURCES test_json.c LINKS tf_json)

tickfield_kinds(puppet-kinds puppets/puppet.c)
tickfield_kinds(payload-kinds payloads/kinds.c)

tickfield_register_test(game-puppets-lua ${model} test ${games}/puppets)
tickfield_register_test(game-puppets-c
  ${model} test ${games}/puppets --set native=$<TARGET_FILE:puppet-kinds>)
tickfield_register_test(game-payloads
  ${model} test ${games}/payloads --set native=$<TARGET_FILE:payload-kinds>)
tickfield_register_test(game-coins ${model} test ${games}/coins)

foreach(game life pasture)
  tickfield_register_test(${game}-test ${model} test ${TICKFIELD_SHARE}/games/${game})
  tickfield_register_test(${game}-check ${model} check ${TICKFIELD_SHARE}/games/${game} --ticks 120)
endforeach()
