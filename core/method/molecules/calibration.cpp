#include "core/method/molecules/calibration.h"

#include "core/base/rounding.h"

namespace framepeak {

using namespace lives;

static_assert(static_cast<int>(SampleType::Int16) == INT16_SAMPLES &&
              static_cast<int>(SampleType::Float32) == FLOAT_SAMPLES);

namespace {

void layOutBooks(Method& method) {
  const int columns = method.cellsAcross * method.cellsDown;
  const std::size_t slotCount = std::size_t{CELL_SLOTS} * CELLS_DEEP * columns;
  const auto take = [&](std::size_t bytes) {
    const int at = method.booksSize;
    method.booksSize += static_cast<int>(roundUp(bytes / sizeof(int), LANES));
    return at;
  };
  method.peaksAt = take(sizeof(float) * divideUp(method.height, PEAK_ROWS) * (BOX_FRAMES / PEAK_FRAMES) * method.pitch);
  method.noiseAt = take(sizeof(float) * method.pitch * method.height);
  method.filtersAt = take(sizeof(Filter) * FILTERS * BOX_FRAMES);
  method.cellsAt = take(sizeof(Cell) * CELLS_DEEP * columns);
  method.livesAt = take(sizeof(Life) * slotCount);
  method.marksAt = take(sizeof(Marks) * slotCount);
  method.movesAt = take(sizeof(Move) * slotCount);
}

/// A Gaussian as wide as the spots shows them best, as far as the taps reach.
void chooseSmoothing(Method& method) {
  const double width = std::min<double>(method.spotWidth, int{SMOOTH_REACH} / 2.5);
  method.smoothReach = std::clamp(static_cast<int>(2.5 * width + 0.5), 2, int{SMOOTH_REACH});
  double sum = 0;
  double squares = 0;
  double moment = 0;
  for (int i = -method.smoothReach; i <= method.smoothReach; ++i) {
    // Not std::exp, whose last bit differs between libraries.
    double tap = 1 - i * i / (2048 * width * width);
    for (int squaring = 0; squaring < 10; ++squaring) tap *= tap;
    method.taps[std::abs(i)] = static_cast<float>(tap);
    sum += tap;
    squares += tap * tap;
    moment += tap * i * i;
  }
  for (float& tap : method.taps) tap = static_cast<float>(tap / sum);
  method.smoothWidth = static_cast<float>(std::sqrt(moment / sum));
  method.smoothVariance = static_cast<float>(squares / (sum * sum) * squares / (sum * sum));
}

}  // namespace

Method Calibration::methodFor(Region tile) const {
  Method method{.width = tile.width,
                .height = tile.height,
                .cellsAcross = static_cast<int>(divideUp(tile.width, CELL_SIDE)),
                .cellsDown = static_cast<int>(divideUp(tile.height, CELL_SIDE)),
                .sampleType = static_cast<int>(camera.type),
                .ceiling = std::min(camera.ceiling, SPOILT),
                .saturated = std::min(camera.levelOf(camera.ceiling), SPOILT),
                .slope = camera.slope,
                .spotWidth = spots.width,
                .sizeSpread = spots.sizeSpread,
                .ovalSpread = spots.ovalSpread,
                .halo = spots.halo,
                .usualHeight = spots.usualHeight,
                .wobble = spots.wobble};
  method.pitch = (method.cellsAcross + 2) * LANES;
  // An odd number of cache lines, or a patch's rows would all want the same place in the cache.
  method.rowSize = method.pitch * BOX_FRAMES + LANES;
  layOutBooks(method);
  chooseSmoothing(method);
  return method;
}

}  // namespace framepeak
