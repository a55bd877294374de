add_library(framepeak_tiff_builder STATIC tiff_builder.cpp)
target_link_libraries(framepeak_tiff_builder PUBLIC framepeak_model)
# All tests share these precompiled headers, which must be built as they are: without optimising.
target_compile_options(framepeak_tiff_builder PRIVATE -O0)
target_precompile_headers(framepeak_tiff_builder PRIVATE ${FRAMEPEAK_COMMON_HEADERS})

add_library(framepeak_qt_bridge STATIC EXCLUDE_FROM_ALL qt_bridge.cpp)
target_link_libraries(framepeak_qt_bridge PRIVATE Qt6::Core)
if(FRAMEPEAK_QT_BRIDGE)
  target_link_libraries(framepeak_base INTERFACE framepeak_qt_bridge)
endif()
