framepeak_test(accuracy SOURCES accuracy_test.cpp simulator.cpp LIBRARIES framepeak_diagnostics framepeak_cpu framepeak_input)
framepeak_optimise(simulator.cpp)
set_tests_properties(accuracy PROPERTIES LABELS slow)
