# One library for each layer. layers.cmake says which may include which.

framepeak_library(base FOLDERS base)
target_include_directories(framepeak_base PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(framepeak_base PUBLIC FRAMEPEAK_VERSION="${PROJECT_VERSION}")
target_link_libraries(framepeak_base PUBLIC Qt6::Core Threads::Threads)
add_dependencies(framepeak_base framepeak_layers)

framepeak_library(model FOLDERS model)
target_link_libraries(framepeak_model PUBLIC framepeak_base)
# At -O2, GCC leaves loops of unknown length unvectorised.
set_source_files_properties(model/maximum.cpp PROPERTIES COMPILE_OPTIONS -ftree-vectorize)

find_package(hwy 1.0 CONFIG REQUIRED)
add_subdirectory(method)
add_subdirectory(analysis)
add_subdirectory(input)
add_subdirectory(backends)

framepeak_library(engine FOLDERS engine)
target_link_libraries(framepeak_engine PUBLIC framepeak_backends framepeak_analysis)

add_subdirectory(output)
add_subdirectory(diagnostics)
