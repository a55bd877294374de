find_package(OpenCL REQUIRED)
# A Mac's OpenCL has neither of Khronos' headers in its own folder.
find_path(OPENCL_C_DIR CL/opencl.h HINTS ${OpenCL_INCLUDE_DIRS} REQUIRED)
find_path(OPENCL_CXX_DIR CL/opencl.hpp HINTS ${OpenCL_INCLUDE_DIRS} REQUIRED)

# The interface and the reference. Only app/ links the other two, so nothing else can depend on them.
framepeak_library(backends FOLDERS . EXCEPT cpu opencl)
target_link_libraries(framepeak_backends PUBLIC framepeak_method)

framepeak_library(cpu FOLDERS cpu)
target_link_libraries(framepeak_cpu PUBLIC framepeak_backends PRIVATE hwy::hwy)

# Without the last definition, cl::Program's building constructor asks for OpenCL C 2.0, which many devices lack.
add_library(framepeak_opencl_api INTERFACE)
target_compile_definitions(framepeak_opencl_api INTERFACE
  CL_HPP_TARGET_OPENCL_VERSION=120 CL_HPP_MINIMUM_OPENCL_VERSION=120 CL_HPP_ENABLE_EXCEPTIONS
  CL_HPP_CL_1_2_DEFAULT_BUILD)
target_include_directories(framepeak_opencl_api SYSTEM INTERFACE ${OPENCL_C_DIR} ${OPENCL_CXX_DIR})
target_link_libraries(framepeak_opencl_api INTERFACE OpenCL::OpenCL)

framepeak_library(opencl FOLDERS opencl)
target_link_libraries(framepeak_opencl PUBLIC framepeak_backends PRIVATE framepeak_kernels framepeak_opencl_api)
