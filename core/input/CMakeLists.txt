find_package(TIFF 4.5 REQUIRED)
# libtiff brings these three along. They are called directly so that checksums get checked.
find_library(DEFLATE_LIBRARY deflate REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_library(LZMA_LIBRARY lzma REQUIRED)

framepeak_library(input FOLDERS .)
target_link_libraries(framepeak_input PUBLIC framepeak_model
  PRIVATE TIFF::TIFF ${DEFLATE_LIBRARY} ${ZSTD_LIBRARY} ${LZMA_LIBRARY})
target_compile_definitions(framepeak_input PRIVATE $<$<PLATFORM_ID:Windows>:LZMA_API_STATIC>)
# At -O2, GCC leaves loops of unknown length unvectorised.
target_compile_options(framepeak_input PRIVATE -ftree-vectorize)
