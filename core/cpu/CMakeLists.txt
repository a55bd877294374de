find_package(hwy 1.0 CONFIG REQUIRED)

add_library(framepeak_cpu STATIC cpu_backend.cpp mask_factors.cpp vector_kernels.cpp)
target_link_libraries(framepeak_cpu PUBLIC framepeak_compute PRIVATE hwy::hwy)
