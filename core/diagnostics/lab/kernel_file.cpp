#include "core/diagnostics/lab/kernel_file.h"

#include <QFileInfo>

#include <map>
#include <string_view>

#include "core/diagnostics/text_file.h"

namespace framepeak {

KernelFile KernelFile::read(const QString& path) {
  return {QFileInfo(path).fileName(), readTextFile(path)};
}

std::vector<KernelFile> lessons() {
  static const std::map<std::string_view, const char*> texts{
#include "kernel_files.inc"
  };
  std::vector<KernelFile> all;
  for (const auto& [path, text] : texts) {
    if (path.starts_with("lessons/")) all.push_back({QString::fromUtf8(path).section('/', -1), text});
  }
  return all;
}

Settings labSettings(int threshold) {
  Settings settings;
  settings.maxima.mask = Mask::parse("none");
  settings.maxima.threshold = threshold;
  return settings;
}

}  // namespace framepeak
