#pragma once

#include <string>
#include <vector>

namespace framepeak::opencl {

/// The text of files in kernels/, such as "common/method.cl", one after another. They are built into the program.
[[nodiscard]] std::string kernelSource(const std::vector<std::string>& files);

/// Every file in kernels/, to tell whether any has changed.
[[nodiscard]] std::string allKernelSource();

}  // namespace framepeak::opencl
