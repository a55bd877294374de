add_library(framepeak_gui_driver STATIC driver.cpp stand_in.cpp)
target_compile_options(framepeak_gui_driver PRIVATE -O0)
target_link_libraries(framepeak_gui_driver PUBLIC framepeak_ui framepeak_wiring framepeak_tiff_builder Qt6::Test)
foreach(topic looking results answers files work devices)
  framepeak_test(gui_${topic} SOURCES ${topic}_test.cpp LIBRARIES framepeak_gui_driver)
endforeach()

add_executable(framepeak-bench-window bench_window.cpp)
target_link_libraries(framepeak-bench-window PRIVATE framepeak_gui_driver)

# With a platform that does not exist, since this must work without a display.
add_test(NAME gui_version COMMAND framepeak --version)
set_tests_properties(gui_version PROPERTIES
  ENVIRONMENT QT_QPA_PLATFORM=none PASS_REGULAR_EXPRESSION "^framepeak ${PROJECT_VERSION}")
