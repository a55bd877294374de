#include "core/output/export.h"

#include "core/output/export_job.h"
#include "core/output/export_record.h"
#include "core/output/writers/pictures.h"

namespace framepeak {

void Outputs::validate() const {
  for (const QString& path : {maps, sum}) {
    if (!path.isEmpty() && !isTiffPath(path) && !isPngPath(path)) {
      throw Error(Text::tr("The name \"%1\" must end in .tif or .png.").arg(path), Error::Kind::Usage);
    }
  }
  if (!difference.isEmpty()) requireTiffPath(difference);
  if (pixelSizeNm && !(*pixelSizeNm >= 0.001 && *pixelSizeNm <= 1e9)) {
    throw Error(Text::tr("The pixel size must be from 0.001 nm to 1 m, not %1 nm.").arg(*pixelSizeNm),
                Error::Kind::Usage);
  }
}

RunReport exportRun(Engine& engine, const std::shared_ptr<const Movie>& movie, const Settings& settings,
                    std::optional<FrameRange> frames, const Outputs& outputs, const RunControl& control) {
  return ExportJob(movie, planRun(*movie, settings, frames), outputs).run(engine, control);
}

QString exportRecord(const MovieInfo& movie, const RunReport& report) {
  return QString::fromUtf8(oneLine(runRecord(movie, report, movie.pixelSizeNm)));
}

void saveBytes(const QString& path, const QByteArray& bytes, const QStringList& inputFiles) {
  OutputSet files(inputFiles);
  files.add(path).write(bytes);
  files.commit();
}

}  // namespace framepeak
