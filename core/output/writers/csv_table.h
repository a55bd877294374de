#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/base/parallel.h"
#include "core/output/files/output_file.h"
#include "core/output/writers/file_sink.h"
#include "core/output/writers/number_text.h"

namespace framepeak {

/// A CSV file of numbers. A dense run has 25 million rows, so they are gathered into batches, whose pieces are turned
/// into text on all cores while the batch before is being written.
template <class Row>
class CsvTable : public FileSink {
 public:
  CsvTable(OutputFile& file, QByteArray header)
      : file_(file), header_(std::move(header)), columns_(header_.count(',') + 1) {
    rows_.reserve(batchRows_);
  }

  void begin(const QByteArray& /*record*/) final { file_.write(header_ + '\n'); }

  void finish() final {
    passBatchOn();
    writeTexts();
  }

 protected:
  void add(const Row& row) {
    rows_.push_back(row);
    if (rows_.size() == batchRows_) passBatchOn();
  }

  /// Writes `rows` at `out`, which has room for them, and returns the end of their text. Threads call it at once.
  [[nodiscard]] virtual char* format(std::span<const Row> rows, char* out) const = 0;

 private:
  static constexpr std::size_t kRowsInPiece = (std::size_t{256} << 10) / sizeof(Row);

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
    text.resize(std::ssize(rows) * columns_ * (kLongestNumber + 1));
    text.resize(format(rows, text.data()) - text.data());
  }

  void writeTexts() {
    for (const QByteArray& text : texts_) file_.write(text);
  }

  OutputFile& file_;
  QByteArray header_;
  qsizetype columns_;
  std::size_t batchRows_ = kRowsInPiece * std::min(4 * coreCount(), 16);
  std::vector<Row> rows_;
  std::vector<QByteArray> texts_;
  std::vector<QByteArray> nextTexts_;
};

}  // namespace framepeak
