find_package(TIFF 4.5 REQUIRED)

add_library(framepeak_io STATIC
  data_set.cpp file_series.cpp inputs.cpp movie.cpp
  tiff/decoder.cpp tiff/file.cpp tiff/page.cpp tiff/page_reader.cpp tiff/part.cpp tiff/stack.cpp tiff/tag_reader.cpp
  tiff/dialects/dialects.cpp tiff/dialects/imagej.cpp tiff/dialects/lsm.cpp tiff/dialects/metamorph.cpp
  tiff/dialects/micro_manager.cpp tiff/dialects/ome.cpp tiff/dialects/ome_files.cpp tiff/dialects/ome_xml.cpp
  tiff/dialects/scanimage.cpp tiff/dialects/tifffile.cpp)
target_link_libraries(framepeak_io PUBLIC framepeak_model framepeak_samples PRIVATE TIFF::TIFF)
# At -O2, GCC leaves loops of unknown length unvectorised.
set_source_files_properties(tiff/page_reader.cpp PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
