add_library(framepeak_model STATIC
  error.cpp frame.cpp frame_source.cpp mask.cpp maximum.cpp parallel.cpp settings.cpp summed_map.cpp text.cpp)
target_include_directories(framepeak_model PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(framepeak_model PUBLIC FRAMEPEAK_VERSION="${PROJECT_VERSION}")
target_link_libraries(framepeak_model PUBLIC Qt6::Core Threads::Threads)
