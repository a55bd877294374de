#include "core/io/export/tables.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/io/export/number_text.h"
#include "core/model/parallel.h"

namespace framepeak {
namespace {

template <class Number>
char* putField(char* out, Number number, char separator) {
  if constexpr (std::integral<Number>) {
    out = putInteger(out, number);
  } else {
    out = putReal(out, number);
  }
  *out++ = separator;
  return out;
}

/// A CSV file of `Row`s, which write themselves with `put`. They are gathered into batches, whose pieces are turned
/// into text on all cores: a dense run has 25 million.
template <class Row>
class Table : public FileSink {
 public:
  explicit Table(OutputFile& file) : file_(file) { rows_.reserve(kRowsInPiece * texts_.size()); }

  void begin(const QByteArray& /*record*/) final { file_.write(Row::kHeader); }
  void finish() final { writeBatch(); }

 protected:
  void add(const Row& row) {
    rows_.push_back(row);
    if (rows_.size() == kRowsInPiece * texts_.size()) writeBatch();
  }

 private:
  static constexpr std::size_t kRowsInPiece = 16'384;
  static constexpr std::size_t kLongestRow = Row::kColumns * (kLongestNumber + 1);

  void writeBatch() {
    const std::size_t pieces = (rows_.size() + kRowsInPiece - 1) / kRowsInPiece;
    parallelFor(static_cast<int>(pieces), [this](std::size_t piece) {
      QByteArray& text = texts_[piece];
      text.resize(kRowsInPiece * kLongestRow);
      char* out = text.data();
      const std::size_t end = std::min(rows_.size(), (piece + 1) * kRowsInPiece);
      for (std::size_t row = piece * kRowsInPiece; row < end; ++row) out = rows_[row].put(out);
      text.resize(out - text.data());
    });
    for (std::size_t piece = 0; piece < pieces; ++piece) file_.write(texts_[piece]);
    rows_.clear();
  }

  OutputFile& file_;
  std::vector<QByteArray> texts_ = std::vector<QByteArray>(std::min(2 * coreCount(), 16));
  std::vector<Row> rows_;
};

struct MaximumRow {
  static constexpr const char* kHeader = "frame,x,y,value\n";
  static constexpr int kColumns = 4;

  int frame;
  std::uint16_t x, y;
  double value;

  char* put(char* out) const {
    out = putField(out, frame + 1, ',');
    out = putField(out, x, ',');
    out = putField(out, y, ',');
    return putField(out, value, '\n');
  }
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

  char* put(char* out) const {
    const auto toThreeDecimals = [](double nm) { return std::round(nm * 1000) / 1000; };
    out = putField(out, id, ',');
    out = putField(out, frame + 1, ',');
    out = putField(out, toThreeDecimals(xNm), ',');
    out = putField(out, toThreeDecimals(yNm), ',');
    return putField(out, value, '\n');
  }
};

class LocalizationTable final : public Table<LocalizationRow> {
 public:
  LocalizationTable(OutputFile& file, double pixelSizeNm) : Table(file), pixelSizeNm_(pixelSizeNm) {}

  [[nodiscard]] Extras needs() const override { return {.offsets = true}; }
  void take(const FrameResult& result) override {
    for (std::size_t i = 0; i < result.maxima.size(); ++i) {
      const Maximum& maximum = result.maxima[i];
      add({++lastId_, result.frame, (maximum.x + 0.5 + result.offsets[i].x) * pixelSizeNm_,
           (maximum.y + 0.5 + result.offsets[i].y) * pixelSizeNm_, result.value(maximum.sum)});
    }
  }

 private:
  double pixelSizeNm_;
  std::uint64_t lastId_ = 0;
};

struct StatsRow {
  static constexpr const char* kHeader = "frame,maxima,rms\n";
  static constexpr int kColumns = 3;

  int frame;
  std::size_t maxima;
  double rms;

  char* put(char* out) const {
    out = putField(out, frame + 1, ',');
    out = putField(out, maxima, ',');
    return putField(out, rms, '\n');
  }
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

std::unique_ptr<FileSink> localizationTable(OutputFile& file, double pixelSizeNm) {
  return std::make_unique<LocalizationTable>(file, pixelSizeNm);
}

std::unique_ptr<FileSink> statsTable(OutputFile& file) {
  return std::make_unique<StatsTable>(file);
}

}  // namespace framepeak
