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
#include <ctime>

#include "core/base/error.h"

namespace framepeak::tiff {
namespace {

constexpr std::size_t kLargestRead = 1U << 30;

[[maybe_unused]] std::int64_t microsecondsOf(const timespec& time) {
  return std::int64_t{time.tv_sec} * 1'000'000 + time.tv_nsec / 1000;
}

/// Qt has no read that leaves the file position alone, which is what lets threads share a file.
std::int64_t readAt(File::Handle handle, std::uint64_t offset, std::span<std::byte> destination) {
#ifdef _WIN32
  // Each read waits for an event of its own, since the handle itself signals the end of any thread's read.
  const std::unique_ptr<void, decltype(&CloseHandle)> done(CreateEventW(nullptr, TRUE, FALSE, nullptr), &CloseHandle);
  OVERLAPPED position{};
  position.Offset = static_cast<DWORD>(offset);
  position.OffsetHigh = static_cast<DWORD>(offset >> 32);
  position.hEvent = done.get();
  DWORD count = 0;
  const bool hasStarted =
      done && (ReadFile(handle, destination.data(), static_cast<DWORD>(destination.size()), nullptr, &position) ||
               GetLastError() == ERROR_IO_PENDING);
  return hasStarted && GetOverlappedResult(handle, &position, &count, TRUE) ? count : 0;
#else
  ssize_t count = 0;
  do {
    count = pread(handle, destination.data(), destination.size(), static_cast<off_t>(offset));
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
#ifdef _WIN32
  // Windows lets one read at a time through an ordinary handle, such as Qt's.
  handle_ = ReOpenFile(reinterpret_cast<HANDLE>(_get_osfhandle(descriptor_)), GENERIC_READ,
                       FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, FILE_FLAG_OVERLAPPED);
  if (handle_ == INVALID_HANDLE_VALUE) throw Error(Text::tr("Cannot open %1: %2").arg(path, qt_error_string()));
  closer_.reset(handle_, CloseHandle);
#else
  handle_ = descriptor_;
#endif
}

FileStamp File::currentStamp() const {
  // QFile would remember its first answer, and is not for several threads.
  QT_STATBUF status{};
  if (QT_FSTAT(descriptor_, &status) != 0) return {};
#ifdef _WIN32
  const std::int64_t modified = status.st_mtime;
  const std::int64_t touched = status.st_ctime;
#elif defined(__APPLE__)
  const std::int64_t modified = microsecondsOf(status.st_mtimespec);
  const std::int64_t touched = microsecondsOf(status.st_ctimespec);
#else
  const std::int64_t modified = microsecondsOf(status.st_mtim);
  const std::int64_t touched = microsecondsOf(status.st_ctim);
#endif
  return {static_cast<std::uint64_t>(status.st_size), modified, touched, status.st_nlink > 0};
}

std::size_t File::readSome(std::uint64_t offset, std::span<std::byte> destination) const {
  std::size_t done = 0;
  while (done < destination.size()) {
    const auto rest = destination.subspan(done, std::min(destination.size() - done, kLargestRead));
    const std::int64_t count = readAt(handle_, offset + done, rest);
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
