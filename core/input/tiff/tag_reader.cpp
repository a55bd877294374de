#include "core/input/tiff/tag_reader.h"

#include <tiff.h>

#include <QtEndian>

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/error.h"
#include "core/input/reader.h"

namespace framepeak::tiff {
namespace {

constexpr std::uint64_t kReadAhead = 2048;
constexpr std::uint64_t kMaxEntries = 4096;

std::uint16_t bytesOfType(std::uint64_t type) {
  static constexpr std::array<std::uint16_t, 19> kBytes{0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8};
  return type < kBytes.size() ? kBytes[type] : 0;
}

Error notTiff(const File& file) {
  const QString path = file.path();
  if (const QString advice = adviceOnOtherFormat(path); !advice.isEmpty()) return Error(advice);
  if (path.endsWith(".ome", Qt::CaseInsensitive))
    return Error(Text::tr("%1 holds only labels; open one of the TIFF files beside it.").arg(path));
  return Error((file.stamp().size == 0 ? Text::tr("%1 is empty.") : Text::tr("%1 is not a TIFF file.")).arg(path));
}

}  // namespace

std::uint64_t unwrapNear(std::uint64_t offset, std::uint64_t directory) {
  constexpr std::uint64_t kClose = 256 << 20;
  const std::uint64_t place = unwrapFrom(offset, directory - std::min(directory, kClose));
  return place <= directory + kClose ? place : offset;
}

const Entry* Directory::find(std::uint16_t tag) const {
  for (const Entry& entry : entries) {
    if (entry.tag == tag) return &entry;
  }
  return nullptr;
}

TagReader::TagReader(const QString& path) : file_(path) {
  const std::uint64_t order = numberAt(0, 2);
  bigEndian_ = order == TIFF_BIGENDIAN;
  const std::uint64_t version = numberAt(2, 2);
  if (!bigEndian_ && order != TIFF_LITTLEENDIAN) throw notTiff(file_);
  if (version != TIFF_VERSION_CLASSIC && version != TIFF_VERSION_BIG) throw notTiff(file_);
  offsetBytes_ = version == TIFF_VERSION_BIG ? 8 : 4;
  firstDirectory_ = directoryAt(numberAt(offsetBytes_, offsetBytes_), 0);
}

std::uint64_t TagReader::directoryAt(std::uint64_t stated, std::uint64_t from) {
  if (stated == 0 || !hasWrappedOffsets()) return stated;
  for (std::uint64_t place = unwrapFrom(stated, from + 1); holds(place, 2); place += kOffsetWrap) {
    // Tags are sorted, so the width and the height are among the first four. Pixels are most unlikely to look so.
    for (std::uint64_t entry = place + 2; entry < place + 2 + 3 * 12; entry += 12) {
      const auto holdsOne = [&](std::uint64_t at, int tag) {
        return numberAt(at, 2) == static_cast<std::uint64_t>(tag) && numberAt(at + 4) == 1;
      };
      if (holdsOne(entry, TIFFTAG_IMAGEWIDTH) && holdsOne(entry + 12, TIFFTAG_IMAGELENGTH)) return place;
    }
  }
  return stated > from ? stated : unwrapFrom(stated, from + 1);
}

bool TagReader::holds(std::uint64_t offset, std::uint64_t bytes) const {
  return offset <= file_.stamp().size && bytes <= file_.stamp().size - offset;
}

bool TagReader::read(std::uint64_t offset, Directory& directory) {
  const int countBytes = offsetBytes_ == 8 ? 8 : 2;
  const int entryBytes = 4 + 2 * offsetBytes_;
  const std::uint64_t count = numberAt(offset, countBytes);
  if (offset < 8 || count == 0 || count > kMaxEntries) return false;
  std::uint64_t position = offset + countBytes;
  const std::byte* bytes = fetch(position, count * entryBytes + offsetBytes_);
  if (!bytes) return false;

  directory.offset = offset;
  directory.entries.resize(count);
  for (Entry& entry : directory.entries) {
    const int field = 4 + offsetBytes_;
    entry.tag = decode(bytes, 2);
    entry.valueBytes = bytesOfType(decode(bytes + 2, 2));
    entry.count = std::min<std::uint64_t>(decode(bytes + 4, offsetBytes_), UINT32_MAX);
    const bool fitsInField = entry.count * entry.valueBytes <= static_cast<std::uint64_t>(offsetBytes_);
    entry.offset = fitsInField ? position + field : decode(bytes + field, offsetBytes_);
    if (!fitsInField && hasWrappedOffsets()) entry.offset = unwrapNear(entry.offset, offset);
    entry.single = fitsInField && entry.count == 1 ? decode(bytes + field, entry.valueBytes) : 0;
    bytes += entryBytes;
    position += entryBytes;
  }
  directory.next = directoryAt(decode(bytes, offsetBytes_), offset);
  return true;
}

std::uint64_t TagReader::number(const Directory& directory, std::uint16_t tag, std::uint64_t fallback) {
  const Entry* entry = directory.find(tag);
  if (!entry || entry->count == 0) return fallback;
  return entry->single != 0 ? entry->single : numberAt(entry->offset, entry->valueBytes);
}

void TagReader::numbers(const Directory& directory, std::uint16_t tag, std::uint64_t limit,
                        std::vector<std::uint64_t>& values) {
  values.clear();
  const Entry* entry = directory.find(tag);
  if (!entry || entry->valueBytes == 0) return;
  const std::uint64_t count = std::min(entry->count, limit);
  const std::byte* bytes = fetch(entry->offset, count * entry->valueBytes);
  if (!bytes) return;
  values.resize(count);
  for (std::uint64_t i = 0; i < count; ++i) values[i] = decode(bytes + i * entry->valueBytes, entry->valueBytes);
}

QByteArray TagReader::text(const Directory& directory, std::uint16_t tag, std::uint64_t limit) {
  const Entry* entry = directory.find(tag);
  if (!entry) return {};
  QByteArray bytes = bytesAt(entry->offset, std::min(entry->count, limit));
  if (const qsizetype end = bytes.indexOf('\0'); end >= 0) bytes.truncate(end);
  return bytes;
}

std::uint64_t TagReader::numberAt(std::uint64_t offset, int bytes) {
  const std::byte* from = fetch(offset, bytes);
  return from ? decode(from, bytes) : 0;
}

double TagReader::ratioAt(std::uint64_t offset) {
  const auto numerator = static_cast<double>(numberAt(offset));
  const auto denominator = static_cast<double>(numberAt(offset + 4));
  return denominator > 0 ? numerator / denominator : 0;
}

QByteArray TagReader::bytesAt(std::uint64_t offset, std::uint64_t count) {
  if (!holds(offset, 1)) return {};
  const auto size = static_cast<qsizetype>(std::min(count, file_.stamp().size - offset));
  if (std::cmp_less_equal(size, kReadAhead)) return {reinterpret_cast<const char*>(fetch(offset, size)), size};
  QByteArray bytes(size, Qt::Uninitialized);
  file_.read(offset, std::as_writable_bytes(std::span(bytes.data(), bytes.size())));
  return bytes;
}

const std::byte* TagReader::fetch(std::uint64_t offset, std::uint64_t bytes) {
  if (!holds(offset, bytes)) return nullptr;
  if (offset < windowOffset_ || offset + bytes > windowOffset_ + window_.size()) {
    window_.resize(std::min(std::max(bytes, kReadAhead), file_.stamp().size - offset));
    windowOffset_ = offset;
    file_.read(offset, window_);
  }
  return window_.data() + (offset - windowOffset_);
}

std::uint64_t TagReader::decode(const std::byte* from, int bytes) const {
  switch (bytes) {
    case 1:
      return std::to_integer<std::uint64_t>(*from);
    case 2:
      return bigEndian_ ? qFromBigEndian<quint16>(from) : qFromLittleEndian<quint16>(from);
    case 4:
      return bigEndian_ ? qFromBigEndian<quint32>(from) : qFromLittleEndian<quint32>(from);
    case 8:
      return bigEndian_ ? qFromBigEndian<quint64>(from) : qFromLittleEndian<quint64>(from);
    default:
      return 0;
  }
}

}  // namespace framepeak::tiff
