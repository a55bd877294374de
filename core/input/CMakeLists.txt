find_package(TIFF 4.5 REQUIRED)

framepeak_library(input FOLDERS .)
target_link_libraries(framepeak_input PUBLIC framepeak_model PRIVATE TIFF::TIFF)
# At -O2, GCC leaves loops of unknown length unvectorised.
target_compile_options(framepeak_input PRIVATE -ftree-vectorize)
