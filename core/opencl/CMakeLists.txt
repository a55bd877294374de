find_package(OpenCL REQUIRED)

add_library(framepeak_opencl_api INTERFACE)
target_compile_definitions(framepeak_opencl_api INTERFACE
  CL_HPP_TARGET_OPENCL_VERSION=120 CL_HPP_MINIMUM_OPENCL_VERSION=120 CL_HPP_ENABLE_EXCEPTIONS)
target_link_libraries(framepeak_opencl_api INTERFACE OpenCL::OpenCL)

add_library(framepeak_opencl STATIC
  api.cpp context.cpp device_store.cpp disk_cache.cpp findings.cpp launcher.cpp measures.cpp opencl_backend.cpp
  platforms.cpp task.cpp teaching_searches.cpp tuned_search.cpp variants.cpp)
target_link_libraries(framepeak_opencl PUBLIC framepeak_compute PRIVATE framepeak_kernels framepeak_opencl_api)
