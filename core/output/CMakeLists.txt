find_package(PkgConfig REQUIRED)
pkg_check_modules(ISAL REQUIRED IMPORTED_TARGET libisal)
find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED)

framepeak_library(output FOLDERS .)
target_link_libraries(framepeak_output PUBLIC framepeak_engine framepeak_input PRIVATE PkgConfig::ISAL PNG::PNG TIFF::TIFF)
