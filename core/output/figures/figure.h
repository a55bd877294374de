#pragma once

#include <QJsonObject>

#include <functional>

#include "core/output/figures/figure_format.h"
#include "core/output/figures/figure_options.h"

namespace framepeak {

/// One picture, ready to be painted.
struct Figure {
  PaneContent content;
  FigureOptions options;  ///< With the contrast filled in.
  QString caption;
  QString longestCaption;  ///< Of its series, whose pictures all leave room for it and so have one size.
  QJsonObject record;
};

/// An animated GIF on its way out. It holds one picture at a time.
class Animation {
 public:
  virtual ~Animation() = default;
  virtual void add(const Figure& figure) = 0;
  virtual void finish() = 0;
};

/// Turns figures into files' bytes. Painting needs Qt Gui, so it lives in ui/figures, behind this interface.
/// Every call may throw Error.
class FigureRenderer {
 public:
  using Write = std::function<void(QByteArrayView)>;

  virtual ~FigureRenderer() = default;
  [[nodiscard]] virtual QByteArray encode(const Figure& figure, FigureFormat format) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Animation> animate(Write write) const = 0;
};

}  // namespace framepeak
