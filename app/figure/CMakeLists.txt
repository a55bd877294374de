# framepeak-cli loads this only to draw figures, so that its other commands start quickly and need no Qt Gui.
add_library(framepeak-figures MODULE module.cpp)
set_target_properties(framepeak-figures PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_target_properties(framepeak_figures framepeak_model framepeak_base PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(framepeak-figures PRIVATE framepeak_figures)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(framepeak-figures PRIVATE LINKER:--exclude-libs,ALL)
endif()
add_dependencies(framepeak-cli framepeak-figures)
