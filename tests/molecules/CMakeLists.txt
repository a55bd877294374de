framepeak_test(molecules SOURCES molecules_test.cpp specimen.cpp LIBRARIES framepeak_engine framepeak_cpu framepeak_input)
framepeak_test(molecules_everywhere SOURCES everywhere_test.cpp specimen.cpp
  LIBRARIES framepeak_engine framepeak_cpu framepeak_opencl LABELS slow threads)
framepeak_optimise(specimen.cpp)
framepeak_cli_test(tables)
