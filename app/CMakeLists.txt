framepeak_library(wiring FOLDERS . EXCEPT cli figure gui)
target_link_libraries(framepeak_wiring PUBLIC framepeak_diagnostics PRIVATE framepeak_cpu framepeak_opencl)

add_subdirectory(cli)
if(FRAMEPEAK_WINDOW)
  add_subdirectory(figure)
  add_subdirectory(gui)
endif()
