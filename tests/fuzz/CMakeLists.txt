# Every build compiles the target, so that it cannot go stale; tests/fuzz/run.sh links it with libFuzzer.
add_library(framepeak_fuzz_target OBJECT open_movie.cpp)
target_link_libraries(framepeak_fuzz_target PUBLIC framepeak_input framepeak_tiff_builder)
if(FRAMEPEAK_FUZZ)
  add_executable(fuzz_open_movie)
  target_link_libraries(fuzz_open_movie PRIVATE framepeak_fuzz_target)
  target_link_options(fuzz_open_movie PRIVATE -fsanitize=fuzzer)
endif()
