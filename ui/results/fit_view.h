#pragma once

#include <QImage>
#include <QWidget>

#include "core/method/molecules/event_picture.h"

namespace framepeak {

/// A molecule's step, the spot that was fitted to it, and what is left over, side by side in one scale of grey.
class FitView final : public QWidget {
 public:
  FitView();

  void setFit(const EventPicture& fit);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QList<QImage> tiles_;
};

}  // namespace framepeak
