add_library(framepeak_tiff_builder STATIC tiff_builder.cpp)
target_link_libraries(framepeak_tiff_builder PUBLIC framepeak_model)
# All tests share these precompiled headers, which must be built as they are: without optimising.
target_compile_options(framepeak_tiff_builder PRIVATE -O0)
target_precompile_headers(framepeak_tiff_builder PRIVATE ${FRAMEPEAK_COMMON_HEADERS})
