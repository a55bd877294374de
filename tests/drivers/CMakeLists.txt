framepeak_test(drivers_check SOURCES check_test.cpp LIBRARIES framepeak_wiring framepeak_cpu)
target_compile_definitions(test_drivers_check PRIVATE STORED_CHECK="${CMAKE_CURRENT_SOURCE_DIR}/check_version_1.json"
  STORED_DIGESTS="${PROJECT_SOURCE_DIR}/core/diagnostics/standard_digests.inc")

framepeak_test(drivers_opencl SOURCES opencl_test.cpp LIBRARIES framepeak_opencl framepeak_opencl_api)

framepeak_test(drivers_memory SOURCES memory_test.cpp LIBRARIES framepeak_diagnostics framepeak_opencl LABELS slow)

add_library(stand_in_driver MODULE stand_in_driver.cpp)
target_include_directories(stand_in_driver PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(stand_in_driver PRIVATE ${CMAKE_DL_LIBS})
foreach(name faults laptops coverage)
  framepeak_cli_test(${name})
  set_tests_properties(drivers_${name} PROPERTIES LABELS slow)
  set_property(TEST drivers_${name} APPEND PROPERTY ENVIRONMENT
    FRAMEPEAK_STAND_IN_DRIVER=$<TARGET_FILE:stand_in_driver> FRAMEPEAK_CONFORMANCE=$<TARGET_FILE:test_conformance>)
endforeach()
set_tests_properties(drivers_coverage PROPERTIES LABELS "native;slow")

# Tests labelled "native" measure or emulate the program, which a sanitizer would disturb.
framepeak_test(drivers_soak SOURCES soak_test.cpp LIBRARIES framepeak_wiring framepeak_input framepeak_tiff_builder
  LABELS native slow)

function(skipped_test name reason)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: ${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
endfunction()

find_program(FRAMEPEAK_QEMU qemu-x86_64)
if(FRAMEPEAK_QEMU AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  add_test(NAME drivers_sse2 COMMAND ${FRAMEPEAK_QEMU} -cpu Opteron_G1 $<TARGET_FILE:framepeak-cli> check --no-opencl)
  set_tests_properties(drivers_sse2 PROPERTIES LABELS native)
else()
  skipped_test(drivers_sse2 "it needs QEMU on an x86-64 computer.")
endif()

find_program(FRAMEPEAK_OCLGRIND oclgrind)
function(oclgrind_test name test subjects)
  if(NOT FRAMEPEAK_OCLGRIND)
    skipped_test(drivers_oclgrind_${name} "Oclgrind is not installed.")
    return()
  endif()
  add_test(NAME drivers_oclgrind_${name} COMMAND ${FRAMEPEAK_OCLGRIND} --data-races --check-api ${ARGN}
    $<TARGET_FILE:test_conformance> ${test})
  set_tests_properties(drivers_oclgrind_${name} PROPERTIES LABELS "native;slow" TIMEOUT 1800
    ENVIRONMENT "FRAMEPEAK_TEST_SUBJECTS=${subjects};XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache/${name}"
    FAIL_REGULAR_EXPRESSION "Kernel:|Oclgrind -|OCLGRIND")
endfunction()
# The check for uninitialised values crashes on optimised vector code, and cannot follow a copy into an image.
oclgrind_test(buffers everyKernelOnATinyMovie "plain|vector|local|tuned|groups|short"
  --uninitialized --build-options "-cl-opt-disable -DINLINE=static")
oclgrind_test(images everyKernelOnATinyMovie "image")
oclgrind_test(molecules theMoleculesKernelsOnATinyMovie "tuned" --build-options "-cl-opt-disable -DINLINE=static")
