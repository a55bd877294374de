# The system's Python comes first, since that is the one that installer/dependencies.sh gives tifffile to.
find_program(FRAMEPEAK_PYTHON python3 HINTS /usr/bin)

# framepeak_cli_test(NAME) registers NAME_test.py of the current folder, which runs the real program.
function(framepeak_cli_test name)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  add_test(NAME ${folder}_${name} COMMAND ${FRAMEPEAK_PYTHON} -B -m unittest tests.${folder}.${name}_test
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${folder}_${name} PROPERTIES TIMEOUT 900
    ENVIRONMENT "FRAMEPEAK_CLI=$<TARGET_FILE:framepeak-cli>;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache")
endfunction()

foreach(name devices nothing_lost shards usage)
  framepeak_cli_test(${name})
endforeach()
