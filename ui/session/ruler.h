#pragma once

#include <QLineF>

#include <utility>

#include "ui/session/analysis.h"

namespace framepeak {

/// The line that the user has dragged across a picture.
class Ruler final : public QObject {
  Q_OBJECT

 public:
  /// The first three are in the order of the panes.
  enum class Over { Original, Difference, Sum, Widefield };

  static constexpr int kThickest = 99;

  explicit Ruler(const Analysis& analysis) {
    connect(&analysis, &Analysis::movieChanged, this, [this](bool samePlace) {
      if (!samePlace) clear();
    });
  }

  /// `line` is in the movie's pixels.
  void lay(const QLineF& line, Over over) {
    line_ = line;
    over_ = over;
    emit changed();
  }
  /// In pixels, from 1 to kThickest.
  void setThickness(int thickness) {
    if (std::exchange(thickness_, thickness) != thickness) emit changed();
  }
  void clear() { lay({}, over_); }
  /// Null while there is none.
  [[nodiscard]] const QLineF& line() const { return line_; }
  [[nodiscard]] Over over() const { return over_; }
  [[nodiscard]] int thickness() const { return thickness_; }

 signals:
  void changed();

 private:
  QLineF line_;
  Over over_ = Over::Original;
  int thickness_ = 1;
};

}  // namespace framepeak
