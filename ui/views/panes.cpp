#include "ui/views/panes.h"

#include <QHBoxLayout>
#include <QPainter>
#include <QToolButton>

#include "core/output/export.h"
#include "ui/look.h"
#include "ui/session/session.h"
#include "ui/wording.h"

namespace framepeak {

Panes::Panes(Session& session) : session_(session) {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(0, 0, 0, 0);
  row->setSpacing(6);
  for (int i = 0; i < 3; ++i) {
    Pane* pane = panes_.at(i) = new Pane(viewport_, Picture::title(static_cast<Picture::Kind>(i)));
    row->addWidget(pane, 1);
    connect(pane, &Pane::pixelPicked, &session_.tracer, &Tracer::follow);
    connect(pane, &Pane::gainDragged, this, [this, i](double factor) { setGain(i, gainOf(i) * factor); });
    connect(pane, &Pane::gainReset, this, [this, i] { setGain(i, 1); });
    connect(pane, &Pane::regionDragged, this, [this](const QRect& pixels) {
      session_.analysis.setRegion(Region{pixels.x(), pixels.y(), pixels.width(), pixels.height()});
    });
  }
  setFocusProxy(panes_[0]);

  auto* corner = new QWidget;
  auto* choices = new QHBoxLayout(corner);
  choices->setContentsMargins(0, 0, 0, 0);
  choices->setSpacing(2);
  for (const bool summed : {false, true}) {
    auto* choice = new QToolButton;
    choice->setText(summed ? tr("Whole movie") : tr("This frame"));
    look::describe(choice, choice->text(),
                   summed ? tr("Show the maxima of all frames, summed into one sharp picture (M)")
                          : tr("Show the maxima of this frame (M)"));
    choice->setCheckable(true);
    choice->setChecked(!summed);
    choice->setAutoRaise(true);
    choice->setFocusPolicy(Qt::TabFocus);
    connect(choice, &QToolButton::clicked, this, [this, summed] { setSummed(summed); });
    choices->addWidget(switches_.at(summed) = choice);
  }
  panes_[2]->setCornerWidget(corner);

  connect(&session_.movie, &MovieOpener::changed, this, &Panes::resetGain);
  connect(&session_.preview, &Previewer::changed, this, &Panes::showAll);
  connect(&session_.wholeRun, &WholeRun::changed, this, [this] {
    if (summed_) showPane(2);
  });
  connect(&session_.tracer, &Tracer::changed, this, [this] {
    for (Pane* pane : panes_) pane->setMarker(session_.tracer.pixel());
  });
  connect(&session_.analysis, &Analysis::pixelWanted, this, [this](QPoint pixel) {
    constexpr double kShowsNumbers = 48;
    viewport_.show(QPointF(pixel) + QPointF(0.5, 0.5), kShowsNumbers);
    viewport_.setCrosshair(pixel);
  });
  connect(&viewport_, &Viewport::marksChanged, this, &Panes::readoutChanged);
  connect(&viewport_, &Viewport::moved, this, &Panes::readoutChanged);
}

void Panes::showAll() {
  frame_ = session_.preview.view();
  if (frame_) viewport_.setPicture({frame_->preview.original.shape.width, frame_->preview.original.shape.height});
  for (int i = 0; i < 3; ++i) showPane(i);
  emit readoutChanged();
}

Picture::Kind Panes::kindIn(int pane) const {
  return pane == 2 && summed_ ? Picture::Kind::Summed : static_cast<Picture::Kind>(pane);
}

void Panes::showPane(int pane) {
  const Picture::Kind kind = kindIn(pane);
  panes_.at(pane)->display(
      kind, {frame_, kind == Picture::Kind::Summed ? session_.wholeRun.view() : nullptr, rings_, gainOf(pane)});
}

void Panes::zoom(double factor) {
  const auto pixel = viewport_.crosshair();
  viewport_.zoom(factor, pixel ? QPointF(*pixel) + QPointF(0.5, 0.5) : viewport_.centre());
}

void Panes::goTo(QPoint pixel) {
  constexpr double kCloseEnough = 12;
  viewport_.show(QPointF(pixel) + QPointF(0.5, 0.5), std::max(viewport_.mapping().scale, kCloseEnough));
  viewport_.setCrosshair(pixel);
}

void Panes::setRings(bool rings) {
  rings_ = rings;
  showAll();
}

void Panes::setSummed(bool summed) {
  switches_[0]->setChecked(!summed);
  switches_[1]->setChecked(summed);
  if (summed == summed_) return;
  summed_ = summed;
  showPane(2);
  emit summedChanged(summed);
}

double& Panes::gainOf(int pane) {
  return gains_.at(static_cast<int>(kindIn(pane)));
}

void Panes::setGain(int pane, double gain) {
  gainOf(pane) = std::clamp(gain, 1.0 / 64, 64.0);
  showPane(pane);
}

void Panes::changeGain(double factor) {
  for (int i = 0; i < 3; ++i) setGain(i, gainOf(i) * factor);
}

void Panes::resetGain() {
  gains_.fill(1);
  showAll();
}

QString Panes::readout() const {
  if (!frame_) return {};
  if (const QRect band = viewport_.band(); !band.isEmpty()) {
    return wording::region({band.x(), band.y(), band.width(), band.height()});
  }
  if (const auto pixel = viewport_.crosshair()) return wording::pixel(frame_->preview, *pixel);
  return viewport_.isFitted() ? tr("Scroll to zoom  ·  Click a pixel to plot it  ·  Drag to mark a region")
                              : tr("Drag to move  ·  Shift+drag to mark a region  ·  F shows the whole picture");
}

QImage Panes::figure() const {
  if (!frame_) return {};
  constexpr int kMargin = 14;
  constexpr double kRatio = 2;
  // Only the part of the canvas that the picture covers, but wide enough for the labels.
  Mapping mapping = viewport_.mapping();
  const QRectF covered = mapping.toCanvas(viewport_.picture()) & QRectF({0, 0}, viewport_.canvas());
  const QSize size(std::max(qRound(covered.width()), 300), std::max(qRound(covered.height()), 1));
  mapping.origin += QRectF({0, 0}, size).center() - covered.center();

  const int line = fontMetrics().height() + 8;
  const RunReport& report = frame_->preview.report;
  const MovieInfo& info = frame_->movie->info();
  const QString caption = info.name + "  ·  " + wording::movie(*frame_->movie) + '\n' + wording::settings(report);
  QRect captionBox(kMargin, kMargin + 2 * line + size.height(), 3 * size.width() + 2 * kMargin, 0);
  captionBox.setHeight(fontMetrics().boundingRect(captionBox, Qt::TextWordWrap, caption).height() + 4);

  QImage sheet(QSize(captionBox.right() + kMargin, captionBox.bottom() + kMargin) * kRatio, QImage::Format_RGB32);
  sheet.setDevicePixelRatio(kRatio);
  sheet.fill(Qt::white);
  sheet.setText("Framepeak", exportRecord(info, report));
  QPainter painter(&sheet);
  painter.setFont(look::fixedSize(font()));
  const QPalette paper = look::lightPalette();
  for (int i = 0; i < 3; ++i) {
    const Picture& picture = *panes_.at(i)->picture();
    const QRect heading(kMargin + i * (size.width() + kMargin), kMargin / 2, size.width(), line);
    picture.paintHeading(painter, heading, paper);
    painter.drawImage(heading.bottomLeft(), picture.render(size, kRatio, mapping));
    picture.paintColourBar(painter, heading.translated(0, line + size.height()), paper);
  }
  painter.setPen(paper.windowText().color());
  painter.drawText(captionBox, Qt::TextWordWrap, caption);
  painter.end();
  sheet.setDevicePixelRatio(1);
  return sheet;
}

}  // namespace framepeak
