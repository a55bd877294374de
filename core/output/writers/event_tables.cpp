#include "core/output/writers/event_tables.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace framepeak {
namespace {

/// A table whose rows are few enough to be written on one thread.
class ShortTable : public FileSink {
 public:
  ShortTable(OutputFile& file, QByteArray header) : file_(file), text_(std::move(header)) {}

  void begin(const QByteArray& /*record*/) final {}
  void finish() final {
    file_.write(text_);
    text_.resize(0);
  }

 protected:
  /// `format` is as for std::to_chars().
  void cell(auto number, auto... format) {
    std::array<char, 32> characters{};
    char* const end = std::to_chars(characters.data(), &characters.back(), number, format...).ptr;
    std::replace(characters.data(), end, 'e', 'E');  // ThunderSTORM reads 7.5e-06 as 7.5.
    text_.append(characters.data(), end - characters.data()).append(',');
  }

  /// With `digits` significant digits. Ordinary sizes go by way of an integer, which is five times as quick.
  void figure(double number, int digits) {
    if (!(number >= 1 && number < 1000'000)) return cell(number + 0.0, std::chars_format::general, digits);
    std::int64_t unit = 1;
    for (double limit = 10; limit <= number; limit *= 10) --digits;
    for (int i = 1; i < digits; ++i) unit *= 10;
    const std::int64_t units = std::llround(number * static_cast<double>(unit));
    cell(units / unit);
    if (units % unit == 0) return;
    text_.chop(1);
    const qsizetype point = text_.size();
    cell(unit + units % unit);  // Its leading 1 keeps the zeros, and gives way to the point.
    text_[point] = '.';
  }

  void endRow() {
    text_.back() = '\n';
    if (text_.size() > 1 << 18) finish();
  }

 private:
  OutputFile& file_;
  QByteArray text_;
};

QByteArray eventHeader(const SinkOrder& order) {
  return QString(R"("id","frame","x [%1]","y [%1]","sigma [%1]","intensity [%2]","uncertainty [%1]","snr","direction")"
                 "\n")
      .arg(order.pixelSizeNm ? "nm" : "px", order.gain ? "photon" : "ADU")
      .toLatin1();
}

class EventTable final : public ShortTable {
 public:
  explicit EventTable(const SinkOrder& order)
      : ShortTable(order.table(), eventHeader(order)),
        pixelWidth_(order.pixelSizeNm.value_or(1)),
        pixelHeight_(order.pixelHeightNm.value_or(pixelWidth_)),
        gain_(order.gain.value_or(1)) {}

  [[nodiscard]] Extras needs() const override { return {.events = true}; }
  void take(const FrameResult& result) override {
    const double pixelSize = std::sqrt(pixelWidth_ * pixelHeight_);
    for (const Event& event : result.events) {
      cell(++lastId_);
      cell(event.frame + 1);
      figure((double{event.x} - result.correction.x) * pixelWidth_, 8);
      figure((double{event.y} - result.correction.y) * pixelHeight_, 8);
      figure(event.width * pixelSize, 5);
      figure(event.intensity / gain_, 6);
      figure(event.uncertainty * pixelSize, 5);
      figure(event.significance, 4);
      cell(event.rises ? 1 : -1);
      endRow();
    }
  }

 private:
  double pixelWidth_;
  double pixelHeight_;
  double gain_;
  std::uint64_t lastId_ = 0;
};

class DriftTable final : public ShortTable {
 public:
  explicit DriftTable(OutputFile& file) : ShortTable(file, "frame,x,y\n") {}

  [[nodiscard]] Extras needs() const override { return {.drift = true}; }
  void take(const FrameResult& result) override {
    cell(result.frame + 1);
    for (const double pixels : {result.drift.x, result.drift.y}) figure(std::round(pixels * 1e4) / 1e4, 9);
    endRow();
  }
};

}  // namespace

std::unique_ptr<FileSink> eventTable(const SinkOrder& order) {
  return std::make_unique<EventTable>(order);
}

std::unique_ptr<FileSink> driftTable(const SinkOrder& order) {
  return std::make_unique<DriftTable>(order.table());
}

}  // namespace framepeak
