add_library(framepeak_specimen STATIC specimen.cpp)
target_link_libraries(framepeak_specimen PUBLIC framepeak_engine framepeak_cpu framepeak_input)

framepeak_test(molecules SOURCES molecules_test.cpp LIBRARIES framepeak_specimen)
framepeak_test(molecules_drift SOURCES drift_test.cpp LIBRARIES framepeak_specimen LABELS slow)
framepeak_test(molecules_everywhere SOURCES everywhere_test.cpp LIBRARIES framepeak_specimen framepeak_opencl LABELS slow)
# The thread sanitizer cannot see into an OpenCL driver, so it gets the part that needs none.
add_test(NAME molecules_threads COMMAND test_molecules_everywhere batchesOfAnySizeGiveTheSameBlocks)
set_tests_properties(molecules_threads PROPERTIES LABELS "slow;threads" ENVIRONMENT QTEST_FUNCTION_TIMEOUT=86400000)
framepeak_optimise(specimen.cpp)
framepeak_cli_test(tables)
framepeak_cli_test(answers)
framepeak_cli_test(imports)
set_tests_properties(molecules_imports PROPERTIES SKIP_REGULAR_EXPRESSION "OK .skipped=2")
