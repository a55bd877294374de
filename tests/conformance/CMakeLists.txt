framepeak_test(method SOURCES method_test.cpp LIBRARIES framepeak_diagnostics)
framepeak_test(conformance SOURCES backends_test.cpp cases.cpp
  LIBRARIES framepeak_diagnostics framepeak_cpu framepeak_opencl framepeak_opencl_api LABELS slow)
framepeak_optimise(cases.cpp)
set_tests_properties(conformance PROPERTIES TIMEOUT 7200)

# The whole run spends minutes in OpenCL compilers, so the quick tier gets these two parts of it.
add_test(NAME conformance_cpu COMMAND test_conformance randomCasesEqualTheReference)
set_tests_properties(conformance_cpu PROPERTIES ENVIRONMENT "FRAMEPEAK_TEST_SUBJECTS=^cpu;FRAMEPEAK_TEST_CASES=12")
add_test(NAME conformance_opencl COMMAND test_conformance theDefaultSettingsEqualTheReference)
set_tests_properties(conformance_opencl PROPERTIES SKIP_REGULAR_EXPRESSION "matches no device"
  ENVIRONMENT "FRAMEPEAK_TEST_SUBJECTS=tuned;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache")
