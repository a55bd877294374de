framepeak_test(accuracy SOURCES accuracy_test.cpp simulator.cpp LIBRARIES framepeak_pipeline framepeak_cpu framepeak_io)
set_source_files_properties(simulator.cpp PROPERTIES COMPILE_OPTIONS -O1)
