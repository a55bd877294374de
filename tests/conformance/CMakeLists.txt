framepeak_test(method SOURCES method_test.cpp LIBRARIES framepeak_diagnostics)
framepeak_test(conformance SOURCES backends_test.cpp cases.cpp LIBRARIES framepeak_diagnostics framepeak_cpu framepeak_opencl)
set_source_files_properties(cases.cpp PROPERTIES COMPILE_OPTIONS -O1)
set_tests_properties(conformance PROPERTIES TIMEOUT 1800)
