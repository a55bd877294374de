# KISS FFT's C++ form is one header, so there is nothing to link.
find_path(KISSFFT_INCLUDE_DIR kissfft/kissfft.hh REQUIRED)

framepeak_library(analysis FOLDERS .)
target_link_libraries(framepeak_analysis PUBLIC framepeak_model)
target_include_directories(framepeak_analysis SYSTEM PRIVATE ${KISSFFT_INCLUDE_DIR})
