find_package(TIFF 4.5 REQUIRED)
# libtiff brings these three along. They are called directly so that checksums get checked.
find_path(DEFLATE_INCLUDE_DIR libdeflate.h REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_path(LZMA_INCLUDE_DIR lzma.h REQUIRED)
find_library(DEFLATE_LIBRARY deflate REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_library(LZMA_LIBRARY lzma REQUIRED)

framepeak_library(input FOLDERS .)
target_link_libraries(framepeak_input PUBLIC framepeak_model
  PRIVATE TIFF::TIFF ${DEFLATE_LIBRARY} ${ZSTD_LIBRARY} ${LZMA_LIBRARY})
target_include_directories(framepeak_input SYSTEM PUBLIC ${DEFLATE_INCLUDE_DIR} ${ZSTD_INCLUDE_DIR} ${LZMA_INCLUDE_DIR})
target_compile_definitions(framepeak_input PRIVATE $<$<PLATFORM_ID:Windows>:LZMA_API_STATIC>)
# At -O2, GCC leaves loops of unknown length unvectorised.
target_compile_options(framepeak_input PRIVATE -ftree-vectorize)
