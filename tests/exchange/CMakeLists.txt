tickfield_test(exchange SOURCES simulation.c test_exchange.c LINKS tf_exchange)
tickfield_test(exchange-parcels SOURCES test_parcels.c LINKS tf_command)

tickfield_test(exchange-models SOURCES trio.c test_models.c
  LINKS tf_history tf_model_rig PkgConfig::sqlite3)
set_tests_properties(exchange-models PROPERTIES LABELS threads)

tickfield_fuzzer(borders SOURCES fuzz_borders.c LINKS tf_command)
