#include "core/backends/opencl/kernel_source.h"

#include <map>
#include <string_view>

namespace framepeak::opencl {
namespace {

const std::map<std::string, std::string_view>& texts() {
  static const std::map<std::string, std::string_view> all{
#include "kernel_files.inc"
  };
  return all;
}

}  // namespace

std::string allKernelSource() {
  std::string source;
  for (const auto& [file, text] : texts()) source.append(text);
  return source;
}

std::string kernelSource(const std::vector<std::string>& files) {
  std::string source;
  for (const std::string& file : files)
    source.append("// ---- kernels/" + file + "\n").append(texts().at(file)).append("\n");
  return source;
}

}  // namespace framepeak::opencl
