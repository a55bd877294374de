foreach(topic engine choice)
  framepeak_test(pipeline_${topic} SOURCES ${topic}_test.cpp ../conformance/cases.cpp
    LIBRARIES framepeak_pipeline framepeak_cpu LABELS threads)
endforeach()
