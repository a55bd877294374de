framepeak_library(method FOLDERS .)
target_link_libraries(framepeak_method PUBLIC framepeak_model)

# The fits are made of short loops, which -O2 does not unroll.
file(GLOB fits CONFIGURE_DEPENDS events/*.cpp)
set_source_files_properties(${fits} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
