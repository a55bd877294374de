framepeak_test(lab_race SOURCES race_test.cpp LIBRARIES framepeak_diagnostics framepeak_cpu)
target_compile_definitions(test_lab_race PRIVATE FRAMEPEAK_STORED="${CMAKE_CURRENT_SOURCE_DIR}/stored/")

# These compile many kernels.
framepeak_cli_test(kernels)
set_tests_properties(lab_kernels PROPERTIES LABELS slow)

if(FRAMEPEAK_WINDOW)
  framepeak_test(lab_window SOURCES window_test.cpp LIBRARIES framepeak_gui_driver LABELS slow)
  target_compile_definitions(test_lab_window PRIVATE FRAMEPEAK_STORED="${CMAKE_CURRENT_SOURCE_DIR}/stored/")
  add_dependencies(test_lab_window framepeak-cli)
endif()
