#include "core/output/writers/tiff_writer.h"

#include <QDataStream>
#include <QDir>
#include <QTemporaryFile>

#include <algorithm>
#include <bit>
#include <utility>

#include "core/base/parallel.h"
#include "core/output/writers/deflate.h"
#include "core/output/writers/tiff_client.h"

namespace framepeak {
namespace {

static_assert(std::endian::native == std::endian::little, "Pages go into the file as they lie in memory.");

/// The same on every computer, since the pages of a batch share a Huffman code.
std::size_t batchBytes(std::size_t pageBytes, std::int64_t pages) {
  return pageBytes * std::clamp<std::int64_t>((8 << 20) / pageBytes, 1, pages);
}

/// More than a page's directory takes, with what deflate adds to each strip.
std::int64_t pageOverhead(const TiffLayout& layout) {
  return 512 + 32 * layout.stripsPerPage() + (layout.palette.empty() ? 0 : 6 << layout.bitsPerSample());
}

}  // namespace

TiffWriter::TiffWriter(OutputFile& file, TiffLayout layout, QByteArray record, std::uint64_t classicLimit)
    : file_(file),
      layout_(std::move(layout)),
      record_(std::move(record)),
      pageBytes_(layout_.rowBytes() * layout_.height),
      classicRoom_(static_cast<std::int64_t>(classicLimit) - layout_.pages() * pageOverhead(layout_)) {
  const auto plainBytes = layout_.pages() * static_cast<std::int64_t>(pageBytes_);
  const bool surelyFits = plainBytes + plainBytes / 100 <= classicRoom_;
  if (surelyFits || !layout_.isCompressed) {
    start(!surelyFits);
    return;
  }
  heldBack_ = std::make_unique<QTemporaryFile>(QFileInfo(file.path()).dir().absoluteFilePath(".framepeak-XXXXXX"));
  if (!heldBack_->open()) throw writeError(file.path(), heldBack_->errorString());
}

TiffWriter::~TiffWriter() = default;

std::span<std::byte> TiffWriter::nextPage() {
  if (batch_.empty()) batch_.resize(batchBytes(pageBytes_, layout_.pages()));
  if (pagesInBatch_ * pageBytes_ == batch_.size()) encodeBatch();
  return std::span(batch_).subspan(pagesInBatch_++ * pageBytes_, pageBytes_);
}

void TiffWriter::addStrips(int count, const std::function<QByteArray(int)>& encode) {
  std::vector<QByteArray> strips(count);
  parallelFor(count + 1, [&](int step) { step == 0 ? writeEncoded() : void(strips[step - 1] = encode(step - 1)); });
  encoded_ = std::move(strips);
}

void TiffWriter::finish() {
  encodeBatch();
  writeEncoded();
  if (!tiff_) start(false);
  tiff_->flush();
}

void TiffWriter::encodeBatch() {
  const int perPage = layout_.stripsPerPage();
  const std::size_t stripBytes = layout_.rowsPerStrip() * layout_.rowBytes();
  const Deflater deflate({batch_.data(), layout_.isCompressed ? pagesInBatch_ * pageBytes_ : 0});
  addStrips(std::exchange(pagesInBatch_, 0) * perPage, [&](int index) {
    const std::size_t start = index % perPage * stripBytes;
    const auto strip =
        std::span(batch_).subspan(index / perPage * pageBytes_ + start, std::min(stripBytes, pageBytes_ - start));
    if (layout_.isCompressed) return deflate(strip);
    return QByteArray::fromRawData(reinterpret_cast<const char*>(strip.data()), std::ssize(strip));
  });
  if (!layout_.isCompressed) writeEncoded();  // These strips lie in the batch, which is about to be filled again.
}

void TiffWriter::writeEncoded() {
  for (const QByteArray& strip : std::exchange(encoded_, {})) tiff_ ? append(strip) : holdBack(strip);
  startWritingBack(file_.device());
}

void TiffWriter::holdBack(const QByteArray& strip) {
  QDataStream stream(heldBack_.get());
  stream << strip;
  if (stream.status() != QDataStream::Ok || !heldBack_->flush()) {
    throw writeError(file_.path(), Text::tr("the disk is full"));
  }
  if (heldBack_->pos() > classicRoom_) start(true);
}

void TiffWriter::start(bool isBigTiff) {
  tiff_ = std::make_unique<TiffClient>(file_.device(), file_.path(), isBigTiff);
  if (!heldBack_) return;
  heldBack_->seek(0);
  for (QDataStream stream(heldBack_.get()); !stream.atEnd();) {
    QByteArray strip;
    stream >> strip;
    if (stream.status() != QDataStream::Ok) throw writeError(file_.path(), heldBack_->errorString());
    append(strip);
  }
  heldBack_.reset();
}

void TiffWriter::append(const QByteArray& strip) {
  const auto index = static_cast<int>(stripsWritten_ % layout_.stripsPerPage());
  if (index == 0) layout_.describePage(*tiff_);
  if (stripsWritten_++ == 0) layout_.describeStack(*tiff_, record_);
  tiff_->check(TIFFWriteRawStrip(tiff_->handle(), index, const_cast<char*>(strip.data()), strip.size()) >= 0);
  if (index + 1 == layout_.stripsPerPage()) tiff_->endPage();
}

}  // namespace framepeak
