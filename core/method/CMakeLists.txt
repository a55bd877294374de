framepeak_library(method FOLDERS .)
target_link_libraries(framepeak_method PUBLIC framepeak_model)
