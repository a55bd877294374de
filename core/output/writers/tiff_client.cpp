#include "core/output/writers/tiff_client.h"

#include <QIODevice>

#include <cstring>
#include <memory>
#include <utility>

#include "core/output/files/output_file.h"

namespace framepeak {
namespace {

TiffClient& clientOf(void* handle) {
  return *static_cast<TiffClient*>(handle);
}

}  // namespace

TiffClient::TiffClient(QIODevice& device, QString path, bool isBigTiff) : device_(device), path_(std::move(path)) {
  const auto noteError = [](TIFF*, void* self, const char*, const char* format, va_list values) {
    if (QString& failure = clientOf(self).failure_; failure.isEmpty()) failure = QString::vasprintf(format, values);
    return 1;
  };
  const auto ignoreWarning = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                             TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), noteError, this);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), ignoreWarning, this);

  const auto onRead = [](void* self, void* bytes, tmsize_t size) {
    return clientOf(self).read(static_cast<char*>(bytes), size);
  };
  const auto onWrite = [](void* self, void* bytes, tmsize_t size) {
    return clientOf(self).write(static_cast<const char*>(bytes), size);
  };
  const auto onSeek = [](void* self, toff_t offset, int whence) { return clientOf(self).seek(offset, whence); };
  const auto onClose = [](void*) { return 0; };
  const auto onSize = [](void* self) { return static_cast<toff_t>(clientOf(self).size_); };
  tiff_ = TIFFClientOpenExt("", isBigTiff ? "wl8" : "wl", this, onRead, onWrite, onSeek, onClose, onSize, nullptr,
                            nullptr, options.get());
  check(tiff_ != nullptr);
}

void TiffClient::check(bool succeeded) const {
  if (!succeeded) throw writeError(path_, failure_);
}

void TiffClient::endPage() {
  isEndingPage_ = true;
  check(TIFFWriteDirectory(tiff_) == 1);
  isEndingPage_ = false;
  lastDirectory_ = std::exchange(thisDirectory_, {});
}

tmsize_t TiffClient::read(char* bytes, tmsize_t size) {
  for (const auto& [start, written] : lastDirectory_) {
    if (position_ < start || position_ + size > start + written.size()) continue;
    std::memcpy(bytes, written.constData() + (position_ - start), size);
    position_ += size;
    return size;
  }
  return -1;
}

tmsize_t TiffClient::write(const char* bytes, tmsize_t size) {
  constexpr qint64 kMostPending = 64 << 10;
  if (!failure_.isEmpty()) return -1;
  if (position_ < pendingStart_ || position_ + size > pendingStart_ + kMostPending) {
    if (!writePending()) return -1;
    pendingStart_ = position_;
  }
  // Past the pending bytes, only the end of the file may be skipped over.
  const qint64 offset = position_ - pendingStart_;
  if (size > kMostPending || (offset > pending_.size() && pendingStart_ + pending_.size() < size_)) {
    if (!writePending() || !writeAt(position_, {bytes, size})) return -1;
    pendingStart_ = position_ + size;
  } else {
    if (offset + size > pending_.size()) pending_.append(offset + size - pending_.size(), '\0');
    std::memcpy(pending_.data() + offset, bytes, size);
  }
  if (isEndingPage_) thisDirectory_[position_] = QByteArray(bytes, size);
  position_ += size;
  size_ = std::max(size_, position_);
  return size;
}

bool TiffClient::writePending() {
  const bool isWritten = pending_.isEmpty() || writeAt(pendingStart_, pending_);
  pending_.resize(0);
  return isWritten;
}

bool TiffClient::writeAt(qint64 position, QByteArrayView bytes) {
  bool isSound = device_.pos() == position || device_.seek(position);
  while (isSound && !bytes.empty()) {
    const qint64 written = device_.write(bytes.data(), bytes.size());
    isSound = written > 0;
    if (isSound) bytes = bytes.sliced(written);
  }
  if (!isSound) failure_ = device_.errorString();
  return isSound;
}

toff_t TiffClient::seek(toff_t offset, int whence) {
  position_ = static_cast<qint64>(offset) + (whence == SEEK_END ? size_ : whence == SEEK_CUR ? position_ : 0);
  return position_;
}

}  // namespace framepeak
