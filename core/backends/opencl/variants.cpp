#include "core/backends/opencl/variants.h"

#include "core/backends/opencl/search.h"

namespace framepeak::opencl {
namespace {

std::string joined(const std::vector<std::string>& files) {
  static const std::map<std::string, std::string_view> texts{
#include "kernel_files.inc"
  };
  std::string source;
  for (const std::string& file : files)
    source.append("// ---- kernels/" + file + "\n").append(texts.at(file)).append("\n");
  return source;
}

struct Entry {
  QString name;
  QString summary;
  std::vector<std::string> files;
  std::unique_ptr<Search> (*make)();  ///< Null for the tuned one, which takes options.
};

std::vector<Entry> entries() {
  return {
      {"plain",
       Text::tr("Two kernels, one work-item a pixel, with every score stored in between."),
       {"variants/plain.cl"},
       plainSearch},
      {"vector", Text::tr("One kernel that loads eight pixels at once."), {"variants/vector.cl"}, vectorSearch},
      {"local",
       Text::tr("One kernel that keeps a tile of scores in local memory."),
       {"variants/local.cl"},
       localSearch},
      {"image", Text::tr("One kernel that reads images through a sampler."), {"variants/image.cl"}, imageSearch},
      {BackendOptions::kTuned,
       Text::tr("Vectors and tiles together; without a mask, each byte is read only once."),
       {"variants/tile.cl", "variants/streak.cl"},
       nullptr},
  };
}

Entry entryCalled(const QString& name) {
  QStringList names;
  for (const Entry& entry : entries()) {
    if (entry.name == name) return entry;
    names << entry.name;
  }
  throw Error(Text::tr("There is no variant \"%1\"; choose from %2.").arg(name, names.join(", ")), Error::Kind::Usage);
}

}  // namespace

std::vector<Variant> variants() {
  std::vector<Variant> all;
  for (const Entry& entry : entries())
    all.push_back({entry.name, entry.summary, QString::fromStdString(joined(entry.files))});
  return all;
}

std::string programSource(const QString& variant) {
  return joined({"common/job.h", "common/method.cl", "common/threshold.cl", "common/profile.cl", "common/eight.cl",
                 "common/marks.cl", "common/measures.cl"}) +
         joined(entryCalled(variant).files);
}

std::unique_ptr<Search> makeSearch(const BackendOptions& options) {
  const auto make = entryCalled(options.variant).make;
  return make ? make() : tunedSearch(options.workGroupSize);
}

}  // namespace framepeak::opencl
