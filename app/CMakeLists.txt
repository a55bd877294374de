add_library(framepeak_backends STATIC backends.cpp
  discovery/advice.cpp discovery/discovery.cpp discovery/drivers.cpp discovery/probe.cpp discovery/probe_process.cpp)
target_link_libraries(framepeak_backends PUBLIC framepeak_pipeline PRIVATE framepeak_cpu framepeak_opencl)

add_subdirectory(cli)
if(FRAMEPEAK_WINDOW)
  add_subdirectory(gui)
endif()
