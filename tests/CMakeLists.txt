find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

# framepeak_test(NAME SOURCES file... LIBRARIES target... [LABELS label...]) builds test_NAME and registers it.
function(framepeak_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;LABELS")
  add_executable(test_${name} ${arg_SOURCES})
  set_target_properties(test_${name} PROPERTIES AUTOMOC ON)
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  # Test bodies spend their time in the libraries, so optimising them would only slow the build.
  target_compile_options(test_${name} PRIVATE -O0)
  target_precompile_headers(test_${name} REUSE_FROM framepeak_tiff_builder)
  target_link_libraries(test_${name} PRIVATE Qt6::Test ${arg_LIBRARIES})
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES LABELS "${arg_LABELS}" TIMEOUT 1800
    # Qt Test exits with 0 when it skips, and counts its set-up and clean-up as two passes.
    SKIP_REGULAR_EXPRESSION "Totals: [0-2] passed, 0 failed, [1-9]"
    # Its own watchdog would end a sound test on a busy machine; CTest's limit catches one that hangs.
    ENVIRONMENT "QTEST_FUNCTION_TIMEOUT=86400000;QT_QPA_PLATFORM=offscreen;FRAMEPEAK_DRIVER_SECONDS=600;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache")
endfunction()

# framepeak_optimise(file...) is for test sources that do heavy work themselves, such as simulating a movie.
function(framepeak_optimise)
  set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# The system's Python comes first, since that is the one that installer/dependencies.sh gives tifffile to.
find_program(FRAMEPEAK_PYTHON python3 HINTS /usr/bin)

# framepeak_cli_test(NAME) registers NAME_test.py of the current folder, which runs the real program.
function(framepeak_cli_test name)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  add_test(NAME ${folder}_${name} COMMAND ${FRAMEPEAK_PYTHON} -B -m unittest tests.${folder}.${name}_test
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${folder}_${name} PROPERTIES TIMEOUT 1800
    ENVIRONMENT "FRAMEPEAK_CLI=$<TARGET_FILE:framepeak-cli>;FRAMEPEAK_DRIVER_SECONDS=600;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache")
endfunction()

file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM lists REPLACE "/CMakeLists.txt" "" OUTPUT_VARIABLE folders)
if(NOT FRAMEPEAK_WINDOW)
  list(REMOVE_ITEM folders gui figures)
endif()
list(REMOVE_ITEM folders support)
foreach(folder support ${folders})
  add_subdirectory(${folder})
endforeach()
