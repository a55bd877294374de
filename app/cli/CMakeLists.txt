find_package(CLI11 2.1 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp)
add_executable(framepeak-cli ${sources})
target_link_libraries(framepeak-cli PRIVATE framepeak_wiring framepeak_output CLI11::CLI11)
target_precompile_headers(framepeak-cli REUSE_FROM framepeak_base)
