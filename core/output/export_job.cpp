#include "core/output/export_job.h"

#include <QJsonDocument>

#include "core/model/summed_map.h"
#include "core/output/export_record.h"
#include "core/output/writers/pictures.h"
#include "core/output/writers/sum_picture.h"
#include "core/output/writers/tables.h"

namespace framepeak {
namespace {

class SumSink final : public FileSink {
 public:
  SumSink(OutputFile& file, FrameShape shape, int zoom, std::optional<double> pixelSizeNm)
      : file_(file), map_(shape, zoom), pixelSizeNm_(pixelSizeNm) {}

  [[nodiscard]] Extras needs() const override { return map_.needs(); }
  void begin(const QByteArray& record) override { record_ = QJsonDocument::fromJson(record).object(); }
  void take(const FrameResult& result) override { map_.take(result); }
  void finish() override {
    writeSum(file_, {map_.width(), map_.height(), map_.counts(), map_.zoom(), pixelSizeNm_},
             oneLine(sumRecord(record_, map_.zoom())));
  }

 private:
  OutputFile& file_;
  SummedMap map_;
  std::optional<double> pixelSizeNm_;
  QJsonObject record_;
};

}  // namespace

ExportJob::ExportJob(std::shared_ptr<const Movie> movie, RunReport plan, const Outputs& outputs)
    : movie_(std::move(movie)),
      plan_(std::move(plan)),
      pixelSizeNm_(outputs.pixelSizeNm ? outputs.pixelSizeNm : movie_->info().pixelSizeNm),
      files_(movie_->info().files) {
  outputs.validate();
  if (!outputs.localizations.isEmpty() && !pixelSizeNm_) {
    throw Error(Text::tr("Localizations are in nanometres, but \"%1\" does not state its pixel size; give it "
                         "(--pixel-size).")
                    .arg(movie_->info().name),
                Error::Kind::Usage);
  }
  if (!outputs.csv.isEmpty()) sinks_.push_back(maximaTable(files_.add(outputs.csv)));
  if (!outputs.stats.isEmpty()) sinks_.push_back(statsTable(files_.add(outputs.stats)));
  if (!outputs.localizations.isEmpty()) {
    sinks_.push_back(localizationTable(files_.add(outputs.localizations), *pixelSizeNm_));
  }
  if (!outputs.sum.isEmpty()) addSum(outputs.sum, outputs.zoom);
  if (plan_.frames.count > 0) addPictures(outputs);
}

void ExportJob::addSum(const QString& path, int zoom) {
  sinks_.push_back(std::make_unique<SumSink>(files_.add(path), movie_->shape(), zoom, pixelSizeNm_));
}

void ExportJob::addPictures(const Outputs& outputs) {
  const FrameShape shape = movie_->shape();
  const TiffLayout layout{.width = shape.width,
                          .height = shape.height,
                          .frames = plan_.frames.count,
                          .pixelSizeNm = pixelSizeNm_,
                          .frameIntervalSeconds = movie_->info().frameIntervalSeconds};
  if (isPngPath(outputs.maps)) sinks_.push_back(mapSeries(files_.addSeries(outputs.maps, plan_.frames), shape));
  if (isTiffPath(outputs.maps)) sinks_.push_back(mapStack(files_.add(outputs.maps), layout));
  if (!outputs.difference.isEmpty()) sinks_.push_back(responseStack(files_.add(outputs.difference), layout));
}

RunReport ExportJob::run(Engine& engine, const RunControl& control) {
  const Stopwatch clock;
  engine.open(movie_);
  plan_.device = engine.device();
  plan_.noise = engine.noiseLine(plan_.settings, control.stop);

  const QByteArray record = oneLine(runRecord(movie_->info(), plan_, pixelSizeNm_));
  std::vector<Sink*> receivers;
  for (const auto& sink : sinks_) {
    sink->begin(record);
    receivers.push_back(sink.get());
  }
  RunReport report = plan_;
  if (plan_.frames.count > 0) {
    report = engine.run(plan_.settings, plan_.frames, receivers, control);
    report.notes = plan_.notes + report.notes;
  }
  {
    const StageTimer writing(report.timing.write);
    for (const auto& sink : sinks_) sink->finish();
    throwIfCancelled(control.stop);
    files_.commit();
  }
  report.timing.total = clock.milliseconds();
  return report;
}

}  // namespace framepeak
