#include "tests/support/tiff_builder.h"

#include <QFile>
#include <QFloat16>

#include <bit>

#include "core/base/error.h"

namespace framepeak::testing {
namespace {

void append(QByteArray& bytes, std::uint64_t value, int size, bool bigEndian) {
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> 8 * (bigEndian ? size - 1 - i : i));
}

std::uint64_t bitsOf(double value, const TiffPage& page) {
  if (page.kind != TiffPage::Float) return static_cast<std::int64_t>(value);
  if (page.bits == 16) return std::bit_cast<std::uint16_t>(qfloat16(static_cast<float>(value)));
  return page.bits == 32 ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                         : std::bit_cast<std::uint64_t>(value);
}

QByteArray packRow(const std::vector<std::uint64_t>& samples, int bits, bool bigEndian) {
  QByteArray row;
  if (bits % 8 == 0) {
    for (const std::uint64_t sample : samples) append(row, sample, bits / 8, bigEndian);
    return row;
  }
  row.fill(0, (std::ssize(samples) * bits + 7) / 8);
  for (qsizetype bit = 0; bit < std::ssize(samples) * bits; ++bit) {
    if (samples[bit / bits] >> (bits - 1 - bit % bits) & 1)
      row[bit / 8] = static_cast<char>(row[bit / 8] | 0x80 >> bit % 8);
  }
  return row;
}

/// One strip or tile, of `sampleCount` samples from `firstSample` on.
QByteArray encodeBlock(const TiffPage& page, Region area, int firstSample, int sampleCount, bool bigEndian) {
  QByteArray block;
  for (int y = area.y; y < area.bottom(); ++y) {
    std::vector<std::uint64_t> samples;
    for (int x = area.x; x < area.right(); ++x) {
      for (int s = firstSample; s < firstSample + sampleCount; ++s) {
        const bool inside = x < page.width && y < page.height;
        samples.push_back(inside ? bitsOf(page.values.at((y * page.width + x) * page.samples + s), page) : 0);
      }
    }
    const QByteArray row = packRow(samples, page.bits, bigEndian);
    if (page.compression != TiffPage::PackBits) {
      block += row;
      continue;
    }
    for (qsizetype i = 0; i < row.size(); i += 128)
      block += static_cast<char>(row.mid(i, 128).size() - 1) + row.mid(i, 128);
  }
  return page.compression == TiffPage::Deflate ? qCompress(block).mid(4) : block;
}

QByteArrayList encodeBlocks(const TiffPage& page, bool bigEndian) {
  const int width = page.tileSide ? page.tileSide : page.width;
  const int height = page.tileSide ? page.tileSide : page.rowsPerStrip ? page.rowsPerStrip : page.height;
  QByteArrayList blocks;
  for (int plane = 0; plane < (page.planar ? page.samples : 1); ++plane) {
    for (int y = 0; y < page.height; y += height) {
      for (int x = 0; x < page.width; x += width) {
        const Region area{x, y, width, page.tileSide ? height : std::min(height, page.height - y)};
        blocks << encodeBlock(page, area, plane, page.planar ? 1 : page.samples, bigEndian);
      }
    }
  }
  return blocks;
}

QMap<int, TiffTag> tagsOf(const TiffPage& page, const QByteArrayList& blocks, std::uint64_t offset) {
  const auto shorts = [](int value, int count = 1) {
    return TiffTag{TiffTag::Short, std::vector<std::uint64_t>(count, value)};
  };
  const auto single = [](std::uint64_t value) { return TiffTag{TiffTag::Long, {value}}; };
  QMap<int, TiffTag> tags{{256, single(page.width)},
                          {257, single(page.height)},
                          {258, shorts(page.bits, page.samples)},
                          {259, shorts(page.compression)},
                          {262, shorts(page.samples >= 3 ? 2 : 1)},
                          {277, shorts(page.samples)},
                          {284, shorts(page.planar ? 2 : 1)},
                          {339, shorts(page.kind, page.samples)}};
  if (page.tileSide) {
    tags[322] = tags[323] = single(page.tileSide);
  } else {
    tags[278] = single(page.rowsPerStrip ? page.rowsPerStrip : page.height);
  }
  for (const QByteArray& block : blocks) {
    tags[page.tileSide ? 324 : 273].numbers.push_back(offset);
    tags[page.tileSide ? 325 : 279].numbers.push_back(block.size());
    offset += block.size();
  }
  tags.insert(page.tags);
  tags.removeIf([](QMap<int, TiffTag>::iterator tag) { return tag->numbers.empty() && tag->text.isEmpty(); });
  return tags;
}

/// A directory, followed by the values that do not fit into it.
QByteArray encodeDirectory(const TiffBuilder& file, const QMap<int, TiffTag>& tags, qsizetype offset, qsizetype next) {
  const int word = file.bigTiff ? 8 : 4;
  QByteArray entries;
  QByteArray overflow;
  append(entries, tags.size(), file.bigTiff ? 8 : 2, file.bigEndian);
  const qsizetype overflowOffset = offset + entries.size() + tags.size() * (4 + 2 * word) + word;
  for (auto tag = tags.begin(); tag != tags.end(); ++tag) {
    QByteArray values = tag->type == TiffTag::Text ? tag->text + '\0' : QByteArray();
    const int size = tag->type == TiffTag::Short ? 2 : tag->type == TiffTag::Long8 ? 8 : 4;
    for (const std::uint64_t number : tag->numbers) append(values, number, size, file.bigEndian);
    const qsizetype count = values.size() / (tag->type == TiffTag::Text       ? 1
                                             : tag->type == TiffTag::Rational ? 8
                                                                              : size);
    append(entries, tag.key(), 2, file.bigEndian);
    append(entries, tag->type, 2, file.bigEndian);
    append(entries, tag->count ? tag->count : count, word, file.bigEndian);
    if (values.size() <= word) {
      entries += values.leftJustified(word, '\0');
    } else {
      append(entries, overflowOffset + overflow.size(), word, file.bigEndian);
      overflow += values;
    }
  }
  append(entries, next, word, file.bigEndian);
  return entries + overflow;
}

}  // namespace

QByteArray TiffBuilder::bytes() {
  const qsizetype count = std::ssize(pages);
  std::vector<QByteArrayList> blocks;
  blocks.reserve(count);
  for (const TiffPage& page : pages) blocks.push_back(encodeBlocks(page, bigEndian));
  directoryOffsets.assign(count, 0);
  pixelOffsets.assign(count, 0);

  // The first pass finds out where everything goes, and the second fills in those offsets.
  QByteArray file;
  for (int pass = 0; pass < 2; ++pass) {
    file = bigEndian ? "MM" : "II";
    append(file, bigTiff ? 43 : 42, 2, bigEndian);
    if (bigTiff) {
      append(file, 8, 2, bigEndian);
      append(file, 0, 2, bigEndian);
    }
    append(file, count > 0 ? directoryOffsets[0] : 0, bigTiff ? 8 : 4, bigEndian);
    file += preamble;
    const auto addDirectory = [&](qsizetype i) {
      directoryOffsets[i] = file.size();
      const qsizetype next = i + 1 < count ? directoryOffsets[i + 1] : 0;
      file += encodeDirectory(*this, tagsOf(pages[i], blocks[i], pixelOffsets[i]), file.size(), next);
    };
    for (qsizetype i = 0; i < count; ++i) {
      if (i == 0 || layout == DirectoryBeforeEachPage) addDirectory(i);
      pixelOffsets[i] = file.size();
      file += blocks[i].join();
    }
    for (qsizetype i = 1; i < count && layout == DirectoriesLast; ++i) addDirectory(i);
  }
  return file;
}

void writeFile(const QString& path, const QByteArray& bytes) {
  QFile file(path);
  if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size()) throw Error("Cannot write " + path);
}

void writeStack(const QString& path, const std::vector<Frame>& frames, const QByteArray& description) {
  TiffBuilder builder;
  for (const Frame& frame : frames) {
    TiffPage& page = builder.pages.emplace_back(TiffPage{frame.shape.width, frame.shape.height});
    page.bits = static_cast<int>(frame.shape.sampleBytes()) * 8;
    page.kind = frame.shape.isFloat()                   ? TiffPage::Float
                : frame.shape.type == SampleType::Int16 ? TiffPage::Signed
                                                        : TiffPage::Unsigned;
    for (int y = 0; y < page.height; ++y) {
      for (int x = 0; x < page.width; ++x) page.values.push_back(frame.at(x, y));
    }
  }
  builder.pages.at(0).describe(description);
  builder.write(path);
}

void writeStack(const QString& path, const FrameSource& frames, const QByteArray& description) {
  std::vector<Frame> all;
  all.reserve(frames.frameCount());
  for (int i = 0; i < frames.frameCount(); ++i) all.push_back(frames.frame(i));
  writeStack(path, all, description);
}

}  // namespace framepeak::testing
