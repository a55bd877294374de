#include "ui/figures/gif_animation.h"

#include <gif_lib.h>

#include <QRect>

#include <cstring>
#include <utility>

#include "ui/figures/figure_page.h"

namespace framepeak {
namespace {

/// The 256 colours of a GIF, taken from the colour maps themselves, so that a value has one colour in every frame.
class Palette {
 public:
  explicit Palette(const std::vector<PanePicture>& pictures) {
    constexpr int kGreysForText = 16;
    for (int i = 0; i < kGreysForText; ++i) add(qRgb(17 * i, 17 * i, 17 * i));
    for (const PanePicture& picture : pictures) add(picture.colours().ring);
    // Finer steps would only record more of the noise, and make the file half as large again.
    constexpr int kSteps = 65;
    for (const PanePicture& picture : pictures) {
      for (int i = 0; i < kSteps; ++i) add(picture.colours().map[(i * 255 + kSteps / 2) / (kSteps - 1)]);
    }
    colours_.resize(256);
  }

  [[nodiscard]] ColorMapObject table() { return {.ColorCount = 256, .BitsPerPixel = 8, .Colors = colours_.data()}; }

  void convert(const QRgb* from, std::span<GifPixelType> to) {
    for (GifPixelType& index : to) {
      const QRgb colour = *from++;
      Known& known = known_[colour * 2654435761U >> 16];
      if (known.colour != colour) known = {colour, nearest(colour)};
      index = known.index;
    }
  }

 private:
  struct Known {
    QRgb colour = 0;  ///< No opaque colour is 0.
    GifPixelType index = 0;
  };

  void add(QRgb colour) {
    colours_.push_back({static_cast<GifByteType>(qRed(colour)), static_cast<GifByteType>(qGreen(colour)),
                        static_cast<GifByteType>(qBlue(colour))});
  }

  [[nodiscard]] GifPixelType nearest(QRgb colour) const {
    const auto distance = [colour](const GifColorType& each) {
      const auto square = [](int value) { return value * value; };
      return square(each.Red - qRed(colour)) + square(each.Green - qGreen(colour)) + square(each.Blue - qBlue(colour));
    };
    return static_cast<GifPixelType>(std::ranges::min_element(colours_, {}, distance) - colours_.begin());
  }

  std::vector<GifColorType> colours_;
  std::vector<Known> known_ = std::vector<Known>(1 << 16);
};

/// The rows in which two pictures of one size differ; at least one, since a frame cannot be empty.
QRect changedRows(const QImage& before, const QImage& now) {
  QRect rows = now.rect();
  if (before.isNull()) return rows;
  const auto isSame = [&](int y) {
    return std::memcmp(before.constScanLine(y), now.constScanLine(y), now.bytesPerLine()) == 0;
  };
  while (rows.height() > 1 && isSame(rows.top())) rows.setTop(rows.top() + 1);
  while (rows.height() > 1 && isSame(rows.bottom())) rows.setBottom(rows.bottom() - 1);
  return rows;
}

void check(int status) {
  if (status != GIF_OK) throw Error(Text::tr("The animation could not be encoded."));
}

class GifAnimation final : public Animation {
 public:
  explicit GifAnimation(FigureRenderer::Write write) : write_(std::move(write)) {
    // giflib is C, so no exception may pass through it: it only fills a buffer.
    const auto append = [](GifFileType* gif, const GifByteType* bytes, int size) {
      static_cast<QByteArray*>(gif->UserData)->append(QByteArrayView(bytes, size));
      return size;
    };
    gif_.reset(EGifOpen(&waiting_, append, nullptr));
    if (!gif_) throw std::bad_alloc();
  }

  void add(const Figure& figure) override {
    const FigurePage page(figure);
    Drawing drawing = page.drawing();
    const int width = page.pixelWidth(FigureFormat::Gif);
    if (!palette_) start(page, drawing, width);
    drawing.size = size_;
    QImage image = drawing.toImage(width);

    // A GIF counts in hundredths of a second; rounding the total keeps the pace right.
    const auto endOf = [&](int frames) { return std::llround(100.0 * frames / figure.options.framesPerSecond); };
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, static_cast<int>(endOf(frames_ + 1) - endOf(frames_)),
                                       NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> block{};
    EGifGCBToExtension(&control, block.data());
    check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
    const QRect rows = changedRows(last_, image);
    check(EGifPutImageDesc(gif_.get(), 0, rows.top(), width, rows.height(), false, nullptr));
    std::vector<GifPixelType> row(width);
    for (int y = rows.top(); y <= rows.bottom(); ++y) {
      palette_->convert(reinterpret_cast<const QRgb*>(image.constScanLine(y)), row);
      check(EGifPutLine(gif_.get(), row.data(), width));
    }
    last_ = std::move(image);
    ++frames_;
    write_(std::exchange(waiting_, {}));
  }

  void finish() override {
    gif_.reset();
    write_(waiting_);
  }

 private:
  struct Close {
    void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
  };

  void start(const FigurePage& page, Drawing drawing, int width) {
    palette_ = std::make_unique<Palette>(page.pictures());
    size_ = drawing.size;
    const ColorMapObject table = palette_->table();
    EGifSetGifVersion(gif_.get(), true);
    check(EGifPutScreenDesc(gif_.get(), width, drawing.pixelSize(width).height(), 8, 0, &table));
    constexpr std::array<GifByteType, 3> forEver{1, 0, 0};
    check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif_.get(), 11, "NETSCAPE2.0"));
    check(EGifPutExtensionBlock(gif_.get(), forEver.size(), forEver.data()));
    check(EGifPutExtensionTrailer(gif_.get()));
    drawing.record.remove("frame");
    check(EGifPutComment(gif_.get(), drawing.signedRecord().constData()));
  }

  FigureRenderer::Write write_;
  QByteArray waiting_;  // Before gif_, whose closing adds to it.
  std::unique_ptr<GifFileType, Close> gif_;
  std::unique_ptr<Palette> palette_;
  QSizeF size_;
  QImage last_;
  int frames_ = 0;
};

}  // namespace

std::unique_ptr<Animation> gifAnimation(FigureRenderer::Write write) {
  return std::make_unique<GifAnimation>(std::move(write));
}

}  // namespace framepeak
