#include <QJsonObject>

#include "app/cli/console.h"
#include "app/cli/options.h"
#include "core/base/error.h"
#include "core/input/folders.h"
#include "core/input/wildcards.h"
#include "core/output/shards/shard.h"

namespace framepeak::cli {
namespace {

class Merge final : public Command {
 public:
  explicit Merge(Flags& flags) {
    flags.arguments("PART", "The CSV file of each shard, in any order", parts_);
    summary_.declare(flags);
    flags.group("Outputs, of those that the shards wrote");
    outputs_.declare(flags, OutputOptions::Offer::Mergeable);
  }

  void execute(const Invocation& invocation) override {
    const Outputs outputs = outputs_.outputs();
    if (outputs.paths.isEmpty()) {
      throw Error(Text::tr("Name a file to write, with --csv or another output that the shards wrote."),
                  Error::Kind::Usage);
    }
    summary_.fitAround(outputs.paths.values());
    QStringList parts = expandWildcards(parts_);
    for (QString& part : parts) part = asLocalPath(part);
    const MergeReport report = mergeShards(parts, outputs, ProgressBar().control(invocation.stop));
    const auto found = static_cast<qint64>(report.found);
    QJsonObject json{{"shards", report.shards}, {"frames", report.frames}, {"maxima", found}};
    if (report.job == Job::Molecules) json["events"] = found;
    const QString line = report.job == Job::Molecules ? Text::tr("Events: %1 in %2 frames, from %3 shards")
                                                      : Text::tr("Maxima: %1 in %2 frames, from %3 shards");
    summary_.give(json, {line.arg(found).arg(report.frames).arg(report.shards)});
  }

 private:
  Summary summary_;
  QStringList parts_;
  OutputOptions outputs_;
};

const Registration<Merge> kMerge({
    .name = "merge",
    .place = 80,
    .summary = "Join the parts of `run --shard` into the files of a single run",
    .examples = {"part-*.csv --csv maxima.csv", "part-*.csv --csv maxima.csv --stats stats.csv --sum sum.tif"},
});

}  // namespace
}  // namespace framepeak::cli
