#pragma once

#include <QCryptographicHash>

#include <array>

#include "core/model/event_columns.h"
#include "core/model/sink.h"

namespace framepeak {

/// Boils a run down to a few bytes, which are equal exactly when the results are.
class Digest final : public Sink {
 public:
  /// The RMS of float samples may differ between devices, so it never enters.
  explicit Digest(Extras extras = {}) : extras_(extras) {}

  [[nodiscard]] Extras needs() const override { return extras_; }
  void take(const FrameResult& result) override {
    const std::array<std::int64_t, 2> head{result.frame, static_cast<std::int64_t>(result.maxima.size())};
    add(std::span(head));
    add(result.maxima);
    for (const Event& event : result.events) {
      for (const EventColumn& column : eventColumns()) {
        const double value = column.value(event, {});
        add(std::span(&value, 1));
      }
    }
    if (extras_.offsets) add(result.offsets);
    if (extras_.response) add(result.response);
    if (extras_.rms && !result.value.isFloat) add(std::span(&result.rms, 1));
  }

  [[nodiscard]] QString hex() const { return QString::fromLatin1(hash_.result().toHex()); }

 private:
  template <class Span>
  void add(Span items) {
    hash_.addData(
        QByteArrayView(reinterpret_cast<const char*>(items.data()), static_cast<qsizetype>(items.size_bytes())));
  }

  Extras extras_;
  QCryptographicHash hash_{QCryptographicHash::Blake2b_160};
};

}  // namespace framepeak
