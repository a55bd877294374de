framepeak_library(method FOLDERS .)
target_link_libraries(framepeak_method PUBLIC framepeak_model)

# The fits are made of short loops, which -O2 does not unroll.
if(CMAKE_BUILD_TYPE STREQUAL Release AND CMAKE_CXX_FLAGS_RELEASE MATCHES -O2)
  file(GLOB fits CONFIGURE_DEPENDS events/*.cpp)
  set_source_files_properties(${fits} PROPERTIES COMPILE_OPTIONS -O3)
endif()
