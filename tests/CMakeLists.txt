find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

# framepeak_test(NAME SOURCES file... LIBRARIES target... [LABELS label...]) builds test_NAME and registers it.
function(framepeak_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;LABELS")
  add_executable(test_${name} ${arg_SOURCES})
  set_target_properties(test_${name} PROPERTIES AUTOMOC ON)
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  # Test bodies spend their time in the libraries, so optimising them would only slow the build.
  target_compile_options(test_${name} PRIVATE -O0)
  target_link_libraries(test_${name} PRIVATE Qt6::Test ${arg_LIBRARIES})
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES LABELS "${arg_LABELS}" TIMEOUT 900
    ENVIRONMENT "QT_QPA_PLATFORM=offscreen;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache")
endfunction()

foreach(folder support input fuzz cli output conformance accuracy engine drivers bench)
  add_subdirectory(${folder})
endforeach()
if(FRAMEPEAK_WINDOW)
  add_subdirectory(gui)
endif()
