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
# On ARM64 only NEON is used. Highway 1.0's AverageRound overflows on SVE, and a laptop's SVE is no wider.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
  target_compile_definitions(hwy::hwy INTERFACE "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
endif()
add_subdirectory(method)
add_subdirectory(analysis)
add_subdirectory(input)
add_subdirectory(backends)

framepeak_library(engine FOLDERS engine)
target_link_libraries(framepeak_engine PUBLIC framepeak_backends framepeak_analysis)

add_subdirectory(output)
add_subdirectory(diagnostics)
