find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED)

add_library(framepeak_export_io STATIC
  number_text.cpp output_file.cpp output_set.cpp pictures.cpp png_writer.cpp stored_samples.cpp sum_picture.cpp
  tables.cpp tiff_client.cpp tiff_layout.cpp tiff_writer.cpp)
target_link_libraries(framepeak_export_io PUBLIC framepeak_model PRIVATE PNG::PNG TIFF::TIFF)
