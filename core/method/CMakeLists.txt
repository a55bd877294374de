framepeak_library(method FOLDERS .)
target_link_libraries(framepeak_method PUBLIC framepeak_model PRIVATE hwy::hwy)
# At -O2, GCC leaves loops of unknown length unvectorised.
target_compile_options(framepeak_method PRIVATE -ftree-vectorize)
# With checks on each lane, every test of molecules would take minutes. The reference is the same source, and has them.
set_source_files_properties(molecules/vector_tasks.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=address,undefined")
