#include "core/output/writers/tables.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/parallel.h"
#include "core/output/writers/number_text.h"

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

  [[nodiscard]] const char* end() const {
    return out_;
  }

 private:
  char* out_;
  std::vector<RecentNumbers> columns_;
};

/// A CSV file of `Row`s. A dense run has 25 million, so they are gathered into batches, whose pieces are turned into
/// text on all cores while the batch before is being written.
template <class Row>
class Table : public FileSink {
 public:
  explicit Table(OutputFile& file) : file_(file) { rows_.reserve(batchRows_); }

  void begin(const QByteArray& /*record*/) final { file_.write(Row::kHeader); }
  void finish() final {
    passBatchOn();
    writeTexts();
  }

 protected:
  void add(const Row& row) {
    rows_.push_back(row);
    if (rows_.size() == batchRows_) passBatchOn();
  }

 private:
  static constexpr std::size_t kRowsInPiece = 16'384;
  static constexpr std::size_t kLongestRow = Row::kColumns * (kLongestNumber + 1);

  void passBatchOn() {
    nextTexts_.resize((rows_.size() + kRowsInPiece - 1) / kRowsInPiece);
    parallelFor(static_cast<int>(nextTexts_.size()) + 1,
                [this](int task) { task == 0 ? writeTexts() : formatPiece(task - 1); });
    texts_.swap(nextTexts_);
    rows_.clear();
  }

  void formatPiece(std::size_t piece) {
    const std::size_t first = piece * kRowsInPiece;
    const auto rows = std::span(rows_).subspan(first, std::min(kRowsInPiece, rows_.size() - first));
    QByteArray& text = nextTexts_[piece];
    text.resize(static_cast<qsizetype>(rows.size()) * kLongestRow);
    RowWriter writer(text.data(), Row::kColumns);
    for (const Row& row : rows) row.put(writer);
    text.resize(writer.end() - text.data());
  }

  void writeTexts() {
    for (const QByteArray& text : texts_) file_.write(text);
  }

  OutputFile& file_;
  std::size_t batchRows_ = kRowsInPiece * std::min(4 * coreCount(), 16);
  std::vector<Row> rows_;
  std::vector<QByteArray> texts_;
  std::vector<QByteArray> nextTexts_;
};

struct MaximumRow {
  static constexpr const char* kHeader = "frame,x,y,value\n";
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
    for (const Maximum& maximum : result.maxima) add({result.frame, maximum.x, maximum.y, result.value(maximum.sum)});
  }
};

struct LocalizationRow {
  static constexpr const char* kHeader = "\"id\",\"frame\",\"x [nm]\",\"y [nm]\",\"value\"\n";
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
    for (std::size_t i = 0; i < result.maxima.size(); ++i) {
      const Maximum& maximum = result.maxima[i];
      add({++lastId_, result.frame, (maximum.x + 0.5 + result.offsets[i].x) * pixelWidthNm_,
           (maximum.y + 0.5 + result.offsets[i].y) * pixelHeightNm_, result.value(maximum.sum)});
    }
  }

 private:
  double pixelWidthNm_;
  double pixelHeightNm_;
  std::uint64_t lastId_ = 0;
};

struct StatsRow {
  static constexpr const char* kHeader = "frame,maxima,rms\n";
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
  void take(const FrameResult& result) override { add({result.frame, result.maxima.size(), result.rms}); }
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
