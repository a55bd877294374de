#pragma once

#include <QStringList>

#include <algorithm>

#include "core/output/figures/pane_contrast.h"

class QJsonObject;

namespace framepeak {

enum class FigureKind { Maxima, Overlay, Original, Difference, Sum, Panes, Widefield, Comparison };
enum class ColourScheme {
  Dark,   ///< On black, as a microscope shows it.
  Light,  ///< On white, which saves ink.
  Grey,   ///< On white, for a printer without colours.
};

/// The names that flags and records use, in the order of the enumerators.
[[nodiscard]] QStringList figureKindNames();
[[nodiscard]] QStringList colourSchemeNames();

/// Everything that decides what a figure of given results looks like. docs/figures.md describes each.
struct FigureOptions {
  static constexpr int kLeastWidth = 100;
  static constexpr int kMostWidth = 8000;
  static constexpr int kMostFramesPerSecond = 50;  ///< Browsers slow a faster GIF down to 10.

  FigureKind show = FigureKind::Panes;
  bool lastPaneIsSum = false;
  std::optional<Region> crop;
  std::optional<int> zoom;  ///< Of the sum: its cells along a pixel. Left out, it suits the movie's size.
  std::optional<double> pixelSizeNm;
  bool isSmooth = false;  ///< A sum of events is drawn as soft spots, in place of cells.

  ColourScheme colours = ColourScheme::Dark;
  std::optional<PaneContrast> contrast;  ///< Left out, it is fitted to the frames.
  std::optional<ValueRange> levels;      ///< Overrules the contrast of the original.
  double boost = 1;                      ///< Above 1, the colour bars span fewer values.

  std::optional<bool> marks;  ///< Rings and enlarged dots. Left out, only a plain original or difference has none.
  bool hasTitles = true;
  bool hasScaleBar = true;
  bool hasColourBar = true;
  bool hasCaption = true;

  std::optional<int> width;  ///< In pixels. Left out: at least 1,000, and a whole number for each camera pixel.
  int framesPerSecond = 10;

  [[nodiscard]] bool hasMarks() const {
    return marks.value_or(show != FigureKind::Original && show != FigureKind::Difference);
  }
  [[nodiscard]] std::vector<PaneKind> panes() const {
    using enum PaneKind;
    if (show == FigureKind::Panes) return {Original, Difference, lastPaneIsSum ? Sum : Maxima};
    if (show == FigureKind::Comparison) return {Widefield, Sum};
    if (show == FigureKind::Widefield) return {Widefield};
    if (show == FigureKind::Difference) return {Difference};
    return {show == FigureKind::Maxima ? Maxima : show == FigureKind::Sum ? Sum : Original};
  }
  /// Whether the frames together make one picture.
  [[nodiscard]] bool isOfAllFrames() const { return show == FigureKind::Sum || shows(PaneKind::Widefield); }
  [[nodiscard]] bool shows(PaneKind kind) const { return std::ranges::count(panes(), kind) > 0; }
  [[nodiscard]] Region cropOf(FrameShape shape) const { return crop.value_or(Region{0, 0, shape.width, shape.height}); }

  [[nodiscard]] bool isCropped(FrameShape shape) const {
    return crop && *crop != Region{0, 0, shape.width, shape.height};
  }

  /// Throws a usage Error for a value that suits no movie.
  void validate() const;
  /// With the zoom filled in. Throws a usage Error if they are invalid, or if the crop or the zoom does not fit.
  [[nodiscard]] FigureOptions fittedTo(FrameShape shape) const;
  /// Keys are the flags' names.
  [[nodiscard]] QJsonObject toJson() const;
};

}  // namespace framepeak
