#include "core/output/writers/tiff_writer.h"

#include <QBuffer>
#include <QDataStream>
#include <QDir>
#include <QTemporaryFile>

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/base/parallel.h"
#include "core/output/writers/tiff_client.h"

namespace framepeak {
namespace {

static_assert(std::endian::native == std::endian::little, "Pages go into the file as they lie in memory.");

std::size_t batchBytes(std::size_t pageBytes, std::int64_t pages) {
  const std::size_t wanted = static_cast<std::size_t>(std::min(2 * coreCount(), 32)) << 20;
  return pageBytes * std::clamp<std::int64_t>(wanted / pageBytes, 1, pages);
}

/// More than a page's directory takes, with what deflate adds to each strip.
std::int64_t pageOverhead(const TiffLayout& layout) {
  return 512 + 32 * layout.stripsPerPage() + (layout.palette.empty() ? 0 : 6 << layout.bitsPerSample());
}

/// Has libtiff deflate `bytes` as the one strip of a file in memory: it brings the fastest coder on the system.
QByteArray deflated(std::span<std::byte> bytes, const QString& path) {
  QBuffer memory;
  memory.open(QIODevice::WriteOnly);
  TiffClient tiff(memory, path, false);
  const auto size = static_cast<int>(bytes.size());
  TiffLayout{.width = size, .height = 1, .type = {StoredType::Kind::Unsigned, 8}}.describePage(tiff);
  tiff.set(TIFFTAG_ZIPQUALITY, 1);
  tiff.check(TIFFWriteEncodedStrip(tiff.handle(), 0, bytes.data(), size) == size);
  return memory.data().sliced(static_cast<qsizetype>(TIFFGetStrileOffset(tiff.handle(), 0)));
}

}  // namespace

TiffWriter::TiffWriter(OutputFile& file, TiffLayout layout, QByteArray record, std::uint64_t classicLimit)
    : file_(file),
      layout_(std::move(layout)),
      record_(std::move(record)),
      pageBytes_(layout_.rowBytes() * layout_.height),
      batch_(batchBytes(pageBytes_, layout_.pages())),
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
  if (pagesInBatch_ * pageBytes_ == batch_.size()) writeBatch();
  const auto page = std::span(batch_).subspan(pagesInBatch_++ * pageBytes_, pageBytes_);
  std::memset(page.data(), 0, page.size());
  return page;
}

void TiffWriter::finish() {
  writeBatch();
  if (!tiff_) start(false);
}

void TiffWriter::writeBatch() {
  std::vector<QByteArray> strips(static_cast<std::size_t>(pagesInBatch_) * layout_.stripsPerPage());
  parallelFor(static_cast<int>(strips.size()), [&](int index) { strips[index] = encodeStrip(index); });
  for (const QByteArray& strip : strips) tiff_ ? append(strip) : holdBack(strip);
  pagesInBatch_ = 0;
}

QByteArray TiffWriter::encodeStrip(int index) {
  const std::size_t stripBytes = layout_.rowsPerStrip() * layout_.rowBytes();
  const std::size_t start = index % layout_.stripsPerPage() * stripBytes;
  const auto strip = std::span(batch_).subspan(index / layout_.stripsPerPage() * pageBytes_ + start,
                                               std::min(stripBytes, pageBytes_ - start));
  if (layout_.isCompressed) return deflated(strip, file_.path());
  return QByteArray::fromRawData(reinterpret_cast<const char*>(strip.data()), std::ssize(strip));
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
