#include "core/backends/opencl/kernel_source.h"

#include <map>
#include <string_view>

namespace framepeak::opencl {

std::string kernelSource(const std::vector<std::string>& files) {
  static const std::map<std::string, std::string_view> texts{
#include "kernel_files.inc"
  };
  std::string source;
  for (const std::string& file : files)
    source.append("// ---- kernels/" + file + "\n").append(texts.at(file)).append("\n");
  return source;
}

}  // namespace framepeak::opencl
