add_library(framepeak_samples STATIC blinking.cpp samples.cpp)
target_compile_options(framepeak_samples PRIVATE -ftree-vectorize)
target_link_libraries(framepeak_samples PUBLIC framepeak_model)
