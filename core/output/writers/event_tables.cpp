#include "core/output/writers/event_tables.h"

#include <cmath>

#include "core/model/event_columns.h"
#include "core/output/writers/csv_table.h"

namespace framepeak {
namespace {

QByteArray eventHeader(const Units& units) {
  QByteArray header = "\"id\"";
  for (const EventColumn& column : eventColumns()) header += ",\"" + column.heading(units).toLatin1() + '"';
  return header;
}

using NumberedEvent = std::pair<std::uint64_t, Event>;

class EventTable final : public CsvTable<NumberedEvent> {
 public:
  explicit EventTable(const SinkOrder& order)
      : CsvTable(order.table(), eventHeader(order.units)), units_(order.units) {}

  void take(const FrameResult& result) override {
    for (const Event& event : result.events) add({++lastId_, event});
  }

 private:
  [[nodiscard]] char* format(std::span<const NumberedEvent> rows, char* out) const override {
    for (const auto& [id, event] : rows) {
      out = putNumber(out, id);
      for (const EventColumn& column : eventColumns()) {
        *out++ = ',';
        out = putRounded(out, column.value(event, units_), column.digits);
      }
      *out++ = '\n';
    }
    return out;
  }

  Units units_;
  std::uint64_t lastId_ = 0;
};

using FrameDrift = std::pair<int, Shift>;

class DriftTable final : public CsvTable<FrameDrift> {
 public:
  explicit DriftTable(OutputFile& file) : CsvTable(file, "frame,x,y") {}

  [[nodiscard]] Extras needs() const override { return {.drift = true}; }
  void take(const FrameResult& result) override { add({result.frame, result.drift}); }

 private:
  [[nodiscard]] char* format(std::span<const FrameDrift> rows, char* out) const override {
    for (const auto& [frame, drift] : rows) {
      out = putNumber(out, frame + 1);
      for (const double pixels : {drift.x, drift.y}) {
        *out++ = ',';
        out = putRounded(out, std::round(pixels * 1e4) / 1e4, 9);
      }
      *out++ = '\n';
    }
    return out;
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
