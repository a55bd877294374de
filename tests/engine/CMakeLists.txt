foreach(topic engine choice)
  framepeak_test(engine_${topic} SOURCES ${topic}_test.cpp ../conformance/cases.cpp
    LIBRARIES framepeak_diagnostics framepeak_cpu LABELS threads)
endforeach()
