#include "core/output/writers/deflate.h"

#include <isa-l/igzip_lib.h>

#include <memory>
#include <vector>

#include "core/base/error.h"

namespace framepeak {

QByteArray deflateBytes(std::span<const std::byte> bytes) {
  struct Coder {
    isal_zstream stream;
    std::uint8_t workspace[ISAL_DEF_LVL1_DEFAULT];
  };
  const auto coder = std::make_unique_for_overwrite<Coder>();
  // Bytes that do not shrink are stored as they are, with a short header for each 64 KB.
  QByteArray packed(std::ssize(bytes) + std::ssize(bytes) / 1000 + 1000, Qt::Uninitialized);

  isal_zstream& stream = coder->stream;
  isal_deflate_stateless_init(&stream);
  stream.next_in = reinterpret_cast<std::uint8_t*>(const_cast<std::byte*>(bytes.data()));
  stream.avail_in = static_cast<std::uint32_t>(bytes.size());
  stream.next_out = reinterpret_cast<std::uint8_t*>(packed.data());
  stream.avail_out = static_cast<std::uint32_t>(packed.size());
  stream.level = 1;
  stream.level_buf = coder->workspace;
  stream.level_buf_size = sizeof coder->workspace;
  stream.gzip_flag = IGZIP_ZLIB;
  stream.end_of_stream = 1;
  if (isal_deflate_stateless(&stream) != COMP_OK) throw Error(Text::tr("A picture could not be compressed."));
  packed.truncate(stream.total_out);
  return packed;
}

}  // namespace framepeak
