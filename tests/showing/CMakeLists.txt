set(model $<TARGET_FILE:tickfield-model>)
tickfield_register_test(showing-test ${model} test ${CMAKE_CURRENT_SOURCE_DIR}/stage)
tickfield_register_test(showing-check ${model} check ${CMAKE_CURRENT_SOURCE_DIR}/stage --ticks 100)

tickfield_test(showing-wire SOURCES test_wire.c ../game/sample.c LINKS tf_game tf_publish)
tickfield_register_test(showing-picture ${CMAKE_CURRENT_SOURCE_DIR}/test_picture.py)

tickfield_kinds(usher-kinds usher/kinds.c)
set(usher ${CMAKE_CURRENT_SOURCE_DIR}/usher --set native=$<TARGET_FILE:usher-kinds>)
tickfield_register_test(showing-c-test ${model} test ${usher})
tickfield_register_test(showing-c-check ${model} check ${usher} --ticks 200 --role patron)
