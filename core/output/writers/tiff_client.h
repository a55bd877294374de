#pragma once

#include <tiffio.h>

#include <QByteArray>
#include <QString>

#include <map>

class QIODevice;

namespace framepeak {

/// A libtiff handle that writes a little-endian file to a Qt device. Its calls throw an Error that names `path`.
class TiffClient {
 public:
  TiffClient(QIODevice& device, QString path, bool isBigTiff);
  TiffClient(const TiffClient&) = delete;
  TiffClient& operator=(const TiffClient&) = delete;
  ~TiffClient() { TIFFCleanup(tiff_); }

  [[nodiscard]] TIFF* handle() const { return tiff_; }
  /// Throws, with the first cause that the device or libtiff gave, unless `succeeded`.
  void check(bool succeeded) const;

  template <class... Values>
  void set(std::uint32_t tag, Values... values) {
    check(TIFFSetField(tiff_, tag, values...) == 1);
  }
  void endPage();
  /// Must follow the last page.
  void flush() { check(writePending()); }

 private:
  tmsize_t read(char* bytes, tmsize_t size);
  tmsize_t write(const char* bytes, tmsize_t size);
  toff_t seek(toff_t offset, int whence);
  [[nodiscard]] bool writePending();
  [[nodiscard]] bool writeAt(qint64 position, QByteArrayView bytes);

  QIODevice& device_;
  QString path_;
  QString failure_;
  TIFF* tiff_ = nullptr;
  qint64 position_ = 0;
  qint64 size_ = 0;

  // libtiff writes each directory in many small pieces, which are gathered here to save calls to the system.
  QByteArray pending_;
  qint64 pendingStart_ = 0;

  // To link a page's directory, libtiff reads the one before it. A QSaveFile cannot be read, so that one is kept here.
  bool isEndingPage_ = false;
  std::map<qint64, QByteArray> thisDirectory_;
  std::map<qint64, QByteArray> lastDirectory_;
};

}  // namespace framepeak
