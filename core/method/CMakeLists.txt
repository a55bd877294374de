framepeak_library(method FOLDERS .)
target_link_libraries(framepeak_method PUBLIC framepeak_model PRIVATE hwy::hwy)
# At -O2, GCC leaves loops of unknown length unvectorised.
target_compile_options(framepeak_method PRIVATE -ftree-vectorize)
