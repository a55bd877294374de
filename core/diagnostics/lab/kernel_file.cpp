#include "core/diagnostics/lab/kernel_file.h"

#include <QFileInfo>

#include <map>
#include <string_view>

#include "core/diagnostics/text_file.h"

namespace framepeak {
namespace {

const std::map<std::string_view, const char*>& embeddedTexts() {
  static const std::map<std::string_view, const char*> texts{
#include "kernel_files.inc"
  };
  return texts;
}

}  // namespace

KernelFile KernelFile::read(const QString& path) {
  return {QFileInfo(path).fileName(), readTextFile(path)};
}

std::vector<KernelFile> lessons() {
  std::vector<KernelFile> all;
  for (const auto& [path, text] : embeddedTexts()) {
    if (path.starts_with("lessons/")) all.push_back({QString::fromUtf8(path).section('/', -1), text});
  }
  return all;
}

KernelFile newKernel() {
  return {"mine.cl", embeddedTexts().at("lab/new_kernel.cl")};
}

Settings labSettings(int threshold) {
  Settings settings;
  settings.maxima.mask = Mask::parse("none");
  settings.maxima.threshold = threshold;
  return settings;
}

}  // namespace framepeak
