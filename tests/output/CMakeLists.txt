framepeak_test(output_writers SOURCES writers_test.cpp LIBRARIES framepeak_output framepeak_input LABELS threads)
foreach(name filter pictures tables)
  framepeak_cli_test(${name})
endforeach()
