#include "core/output/writers/tables.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/output/writers/csv_table.h"

namespace framepeak {
namespace {

/// Writes rows of CSV into memory that has room for them.
class RowWriter {
 public:
  RowWriter(char* out, int columns) : out_(out), columns_(columns) {}

  template <class... Numbers>
  void row(Numbers... numbers) {
    RecentNumbers* column = columns_.data();
    const std::array texts{&(column++)->textOf(numbers)...};
    char* out = out_;
#pragma GCC unroll 8
    for (const NumberText* text : texts) {
      const std::ptrdiff_t size = text->size;
      std::memcpy(out, text->characters.data(), kLongestNumber);  // A fixed length needs no call and no branch.
      out[size] = ',';
      out += size + 1;
    }
    out[-1] = '\n';
    out_ = out;
  }

  [[nodiscard]] char* end() const {
    return out_;
  }

 private:
  char* out_;
  std::vector<RecentNumbers> columns_;
};

/// A table of `Row`s, which know their header and put their own cells.
template <class Row>
class Table : public CsvTable<Row> {
 public:
  explicit Table(OutputFile& file) : CsvTable<Row>(file, Row::kHeader) {}

 private:
  [[nodiscard]] char* format(std::span<const Row> rows, char* out) const final {
    RowWriter writer(out, Row::kColumns);
    for (const Row& row : rows) row.put(writer);
    return writer.end();
  }
};

struct MaximumRow {
  static constexpr const char* kHeader = "frame,x,y,value";
  static constexpr int kColumns = 4;

  int frame;
  std::uint16_t x, y;
  double value;

  void put(RowWriter& out) const { out.row(frame + 1, x, y, value); }
};

class MaximaTable final : public Table<MaximumRow> {
 public:
  using Table::Table;

  void take(const FrameResult& result) override {
    for (const FoundPoint point : result.points()) {
      add({result.frame, static_cast<std::uint16_t>(point.x), static_cast<std::uint16_t>(point.y), point.value});
    }
  }
};

struct LocalizationRow {
  static constexpr const char* kHeader = "\"id\",\"frame\",\"x [nm]\",\"y [nm]\",\"value\"";
  static constexpr int kColumns = 5;

  std::uint64_t id;
  int frame;
  double xNm, yNm, value;

  void put(RowWriter& out) const {
    const auto toThreeDecimals = [](double nm) { return std::round(nm * 1000) / 1000; };
    out.row(id, frame + 1, toThreeDecimals(xNm), toThreeDecimals(yNm), value);
  }
};

class LocalizationTable final : public Table<LocalizationRow> {
 public:
  LocalizationTable(OutputFile& file, double pixelWidthNm, double pixelHeightNm)
      : Table(file), pixelWidthNm_(pixelWidthNm), pixelHeightNm_(pixelHeightNm) {}

  [[nodiscard]] Extras needs() const override { return {.offsets = true}; }
  void take(const FrameResult& result) override {
    for (const FoundPoint point : result.points()) {
      add({++lastId_, result.frame, (point.centreX - point.correction.x) * pixelWidthNm_,
           (point.centreY - point.correction.y) * pixelHeightNm_, point.value});
    }
  }

 private:
  double pixelWidthNm_;
  double pixelHeightNm_;
  std::uint64_t lastId_ = 0;
};

struct StatsRow {
  static constexpr const char* kHeader = "frame,maxima,rms";
  static constexpr int kColumns = 3;

  int frame;
  std::size_t maxima;
  double rms;

  void put(RowWriter& out) const { out.row(frame + 1, maxima, rms); }
};

class StatsTable final : public Table<StatsRow> {
 public:
  using Table::Table;

  [[nodiscard]] Extras needs() const override { return {.rms = true}; }
  void take(const FrameResult& result) override { add({result.frame, result.points().size(), result.rms}); }
};

}  // namespace

std::unique_ptr<FileSink> maximaTable(OutputFile& file) {
  return std::make_unique<MaximaTable>(file);
}

std::unique_ptr<FileSink> localizationTable(OutputFile& file, double pixelWidthNm, double pixelHeightNm) {
  return std::make_unique<LocalizationTable>(file, pixelWidthNm, pixelHeightNm);
}

std::unique_ptr<FileSink> statsTable(OutputFile& file) {
  return std::make_unique<StatsTable>(file);
}

}  // namespace framepeak
