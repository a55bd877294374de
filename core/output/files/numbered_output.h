#pragma once

#include <QStringList>

#include <optional>

#include "core/model/frame.h"
#include "core/output/files/staging.h"

namespace framepeak {

/// One file a frame: `F.png` stands for `F_0001.png`, `F_0002.png` and so on. There can be too many to keep open, so
/// they wait in a hidden folder beside their places until committed.
class NumberedOutput {
 public:
  NumberedOutput(QString path, FrameRange frames);

  [[nodiscard]] static QString pathOf(const QString& path, int frame);
  /// The frames, in order, for which the series at `path` has an entry in its folder now.
  [[nodiscard]] static std::vector<int> framesOnDisk(const QString& path);

  /// Any number of threads may write different frames at once.
  void write(int frame, QByteArrayView bytes) const;
  /// Returns a note if the folder also holds pictures of this name from another run. Those among `shared`
  /// are other shards'.
  QStringList commit(Renaming& renaming, std::optional<FrameRange> shared) const;

 private:
  /// Neighbouring frames, which are written at the same time, wait in different folders.
  [[nodiscard]] QString waitingPathOf(int frame) const;

  QString path_;
  FrameRange frames_;
  StagingFolder waiting_;
};

}  // namespace framepeak
