#include "ui/figures/pane_colours.h"

#include <cmath>

namespace framepeak {
namespace {

using Stops = std::vector<QRgb>;

/// Each map but the difference's grows steadily lighter or darker, so it keeps its order in a grey print and with any
/// colour blindness. The difference sets blue against orange, which all readers tell apart.
struct Scheme {
  QRgb ground;
  QRgb ringOnOriginal;
  QRgb ringOnDifference;
  Stops original;
  Stops difference;
  Stops maxima;
  Stops sum;
};

const Scheme& schemeOf(ColourScheme colours) {
  static const std::array<Scheme, 3> schemes{{
      {.ground = 0xff000000,
       .ringOnOriginal = 0xff4df0a8,
       .ringOnDifference = 0xff4df0a8,
       .original = {0x000000, 0xffffff},
       .difference = {0xcdeeff, 0x5db4f2, 0x2a72bd, 0x1c3c66, 0x0e0e10, 0x63360f, 0xb8651a, 0xf2a33c, 0xffeec2},
       .maxima = {0x2f8fd0, 0x35c3a0, 0xa5e05a, 0xfff27a},
       .sum = {0x000000, 0x6a1b8a, 0xd03f5f, 0xfb9230, 0xfffbc8}},
      {.ground = 0xffffffff,
       .ringOnOriginal = 0xffe8500a,
       .ringOnDifference = 0xff000000,
       .original = {0xffffff, 0x000000},
       .difference = {0x08306b, 0x2171b5, 0x9ecae1, 0xffffff, 0xfdbe85, 0xe6550d, 0x7f2704},
       .maxima = {0x5fc46a, 0x21918c, 0x3b528b, 0x30053f},
       .sum = {0xffffff, 0xfb9230, 0xd03f5f, 0x6a1b8a, 0x000000}},
      {.ground = 0xffffffff,
       .ringOnOriginal = 0xff000000,
       .ringOnDifference = 0xff000000,
       .original = {0xffffff, 0x000000},
       .difference = {0xffffff, 0x000000},
       .maxima = {0xa8a8a8, 0x000000},
       .sum = {0xffffff, 0x000000}},
  }};
  return schemes.at(static_cast<std::size_t>(colours));
}

/// Runs evenly through `stops`, leaving out the share `start` of the way.
std::array<QRgb, 256> gradient(const Stops& stops, double start = 0) {
  std::array<QRgb, 256> map{};
  for (int i = 0; i < 256; ++i) {
    const double position = (start + (1 - start) * i / 255) * static_cast<double>(stops.size() - 1);
    const auto below = static_cast<std::size_t>(position);
    const auto channel = [&](int (*of)(QRgb)) {
      const QRgb next = stops[std::min(below + 1, stops.size() - 1)];
      return qRound(std::lerp(of(stops[below]), of(next), position - static_cast<double>(below)));
    };
    map[i] = qRgb(channel(qRed), channel(qGreen), channel(qBlue));
  }
  return map;
}

}  // namespace

PaneColours::PaneColours(PaneKind kind, const PaneContent& content, const PaneLook& look) {
  const MovieInfo& movie = content.movie->info();
  const Scheme& scheme = schemeOf(look.colours);
  const PaneContrast& contrast = look.contrast;
  ground = scheme.ground;
  ring = kind == PaneKind::Original ? scheme.ringOnOriginal : scheme.ringOnDifference;
  if (kind == PaneKind::Difference) {
    map = gradient(scheme.difference);
    range = {-contrast.response / look.boost, contrast.response / look.boost};
  } else if (kind == PaneKind::Maxima) {
    map = gradient(scheme.maxima);
    range = {0, contrast.peak / look.boost};
  } else if (kind == PaneKind::Sum && !content.summedEvents.empty()) {
    map = gradient(scheme.sum);
    range = {0, 1 / look.boost};
  } else if (kind == PaneKind::Sum) {
    // A count of one starts well away from the ground, and further the sparser the sum is.
    range = {1, std::max(2.0, contrast.count / look.boost)};
    map = gradient(scheme.sum, std::clamp(1.1 / std::sqrt(range.high), 0.35, 0.68));
  } else if (movie.palette.size() > 1 && look.colours != ColourScheme::Grey) {
    map = gradient(movie.palette);
    range = {0, static_cast<double>(movie.palette.size() - 1) / look.boost};
  } else {
    map = gradient(scheme.original);
    if (movie.minIsWhite) std::ranges::reverse(map);
    const auto [low, high] = kind == PaneKind::Widefield ? contrast.widefield : contrast.original;
    range = {low, low + (high - low) / look.boost};
  }
}

}  // namespace framepeak
