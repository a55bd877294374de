find_library(ISAL_LIBRARY isal REQUIRED)
find_path(ISAL_INCLUDE_DIR isa-l/igzip_lib.h REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED)

framepeak_library(output FOLDERS .)
target_link_libraries(framepeak_output PUBLIC framepeak_engine framepeak_input PRIVATE ${ISAL_LIBRARY} PNG::PNG TIFF::TIFF)
target_include_directories(framepeak_output SYSTEM PRIVATE ${ISAL_INCLUDE_DIR})
