#pragma once

#include <span>

#include "core/output/files/output_file.h"
#include "core/output/writers/tiff_layout.h"

class QTemporaryFile;

namespace framepeak {

/// Writes a TIFF stack. It compresses a few megabytes of pages at a time on all cores, while one of them writes the
/// pages before. Every call may throw Error.
///
/// ImageJ cannot open BigTIFF, so that is used only if the file really outgrows the classic format. Where this depends
/// on how well the pages compress, they wait in a temporary file until it is known.
class TiffWriter {
 public:
  /// A classic file addresses 4 GiB; the rest is room for the description.
  static constexpr std::uint64_t kClassicLimit = 4'290'000'000;

  TiffWriter(OutputFile& file, TiffLayout layout, QByteArray record, std::uint64_t classicLimit = kClassicLimit);
  ~TiffWriter();

  /// Room for the next page, all of which must be filled before the next call.
  [[nodiscard]] std::span<std::byte> nextPage();
  [[nodiscard]] float* nextFloatPage() { return reinterpret_cast<float*>(nextPage().data()); }
  /// In place of nextPage(): `count` strips that `encode` makes by their number from 0, on all cores.
  void addStrips(int count, const std::function<QByteArray(int)>& encode);
  void finish();

 private:
  void encodeBatch();
  void writeEncoded();
  void holdBack(const QByteArray& strip);
  void start(bool isBigTiff);
  void append(const QByteArray& strip);

  OutputFile& file_;
  TiffLayout layout_;
  QByteArray record_;
  std::size_t pageBytes_;
  std::vector<std::byte> batch_;
  int pagesInBatch_ = 0;
  std::vector<QByteArray> encoded_;
  std::int64_t classicRoom_;  ///< What is left for strips once every page has its directory.
  std::unique_ptr<QTemporaryFile> heldBack_;
  std::unique_ptr<TiffClient> tiff_;
  std::int64_t stripsWritten_ = 0;
};

}  // namespace framepeak
