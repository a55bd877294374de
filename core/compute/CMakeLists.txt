add_library(framepeak_compute STATIC
  chunk_plan.cpp detector.cpp host_backend.cpp noise_fit.cpp noise_sample.cpp reference_backend.cpp sub_pixel.cpp)
target_link_libraries(framepeak_compute PUBLIC framepeak_model)
