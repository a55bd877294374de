file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.py)
list(TRANSFORM files REPLACE "_test.py$" "")
foreach(name IN LISTS files)
  framepeak_cli_test(${name})
endforeach()
set_tests_properties(cli_devices PROPERTIES LABELS slow) # It compiles every kernel variant.
