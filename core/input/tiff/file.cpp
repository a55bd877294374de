#include "core/input/tiff/file.h"

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

#include <qplatformdefs.h>

#include <algorithm>
#include <cerrno>

#include "core/base/error.h"

namespace framepeak::tiff {
namespace {

constexpr std::size_t kLargestRead = 1U << 30;

/// Qt has no read that leaves the file position alone, which is what lets threads share a file.
std::int64_t readAt(int descriptor, std::uint64_t offset, std::span<std::byte> destination) {
#ifdef _WIN32
  OVERLAPPED position{};
  position.Offset = static_cast<DWORD>(offset);
  position.OffsetHigh = static_cast<DWORD>(offset >> 32);
  DWORD count = 0;
  ReadFile(reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)), destination.data(),
           static_cast<DWORD>(destination.size()), &count, &position);
  return count;
#else
  ssize_t count = 0;
  do {
    count = pread(descriptor, destination.data(), destination.size(), static_cast<off_t>(offset));
  } while (count < 0 && errno == EINTR);
  return count;
#endif
}

}  // namespace

File::File(const QString& path) : file_(path) {
  if (!file_.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
    refuseUndecodableName(path);
    throw Error(Text::tr("Cannot open %1: %2.").arg(path, file_.errorString()));
  }
  descriptor_ = file_.handle();
  stamp_ = currentStamp();
}

FileStamp File::currentStamp() const {
  // QFile would remember its first answer, and is not for several threads.
  QT_STATBUF status{};
  if (QT_FSTAT(descriptor_, &status) != 0) return {};
#ifdef _WIN32
  const std::int64_t modified = status.st_mtime;
  const std::int64_t touched = status.st_ctime;
#else
  const std::int64_t modified = status.st_mtim.tv_sec * 1'000'000 + status.st_mtim.tv_nsec / 1000;
  const std::int64_t touched = status.st_ctim.tv_sec * 1'000'000 + status.st_ctim.tv_nsec / 1000;
#endif
  return {static_cast<std::uint64_t>(status.st_size), modified, touched, status.st_nlink > 0};
}

std::size_t File::readSome(std::uint64_t offset, std::span<std::byte> destination) const {
  std::size_t done = 0;
  while (done < destination.size()) {
    const auto rest = destination.subspan(done, std::min(destination.size() - done, kLargestRead));
    const std::int64_t count = readAt(descriptor_, offset + done, rest);
    if (count <= 0) break;
    done += count;
  }
  return done;
}

void File::read(std::uint64_t offset, std::span<std::byte> destination) const {
  if (readSome(offset, destination) == destination.size()) return;
  throw Error(Text::tr("%1 has shrunk or become unreadable since it was opened; open it again.").arg(path()));
}

}  // namespace framepeak::tiff
