framepeak_test(export_writers SOURCES writers_test.cpp LIBRARIES framepeak_export_io framepeak_io LABELS threads)
foreach(name filter pictures tables)
  framepeak_cli_test(${name})
endforeach()
