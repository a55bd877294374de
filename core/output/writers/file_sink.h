#pragma once

#include <QByteArray>

#include "core/model/sink.h"

namespace framepeak {

/// A sink that fills an output. It is made, and so checked, before any work, and may hold frames back until finish().
class FileSink : public Sink {
 public:
  /// Comes before the first frame, with the one line of JSON to keep inside the file if its format has room.
  virtual void begin(const QByteArray& record) = 0;
  virtual void finish() = 0;
};

}  // namespace framepeak
