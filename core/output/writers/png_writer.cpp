#include "core/output/writers/png_writer.h"

#include <png.h>

#include <new>

#include "core/output/writers/deflate.h"

namespace framepeak {
namespace {

/// libpng's simplified API writes no text. This one leaves by longjmp on an error, so nothing here has a destructor.
bool writePng(png_structp png, png_infop info, int width, int height, QByteArrayView deflated, const char* record,
              QByteArray* file) {
  if (setjmp(png_jmpbuf(png))) return false;
  const auto append = [](png_structp from, png_bytep bytes, std::size_t size) {
    static_cast<QByteArray*>(png_get_io_ptr(from))->append(QByteArrayView(bytes, static_cast<qsizetype>(size)));
  };
  png_set_write_fn(png, file, append, [](png_structp) {});
  png_set_IHDR(png, info, width, height, 8, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
               PNG_FILTER_TYPE_DEFAULT);
  const png_text text{.compression = PNG_ITXT_COMPRESSION_NONE,
                      .key = const_cast<char*>("Framepeak"),
                      .text = const_cast<char*>(record)};
  png_set_text(png, info, &text, 1);
  png_write_info(png, info);
  png_write_chunk(png, reinterpret_cast<png_const_bytep>("IDAT"), reinterpret_cast<png_const_bytep>(deflated.data()),
                  deflated.size());
  png_write_chunk(png, reinterpret_cast<png_const_bytep>("IEND"), nullptr, 0);
  return true;
}

}  // namespace

QByteArray encodePng(const GreyPicture& picture, const QByteArray& record) {
  return encodePng(picture.width, picture.height, deflateBytes(std::as_bytes(std::span(picture.bytes))), record);
}

QByteArray encodePng(int width, int height, const QByteArray& deflated, const QByteArray& record) {
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  QByteArray file;
  const bool isWhole = info && writePng(png, info, width, height, deflated, record.constData(), &file);
  png_destroy_write_struct(&png, &info);
  if (!isWhole) throw std::bad_alloc();  // Nothing else can go wrong in memory.
  return file;
}

}  // namespace framepeak
