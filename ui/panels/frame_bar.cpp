#include "ui/panels/frame_bar.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QSlider>
#include <QSpinBox>
#include <QToolButton>

#include "ui/look.h"
#include "ui/number_field.h"
#include "ui/session/session.h"
#include "ui/wording.h"

namespace framepeak {

FrameBar::FrameBar(Session& session)
    : session_(session),
      play_(look::iconButton(look::Glyph::Play, tr("Play or pause (Space)"))),
      rate_(look::choice({}, tr("Playback rate"), tr("How many frames are played in a second"))),
      slider_(new QSlider(Qt::Horizontal)),
      number_(
          new WholeField(tr("Frame"), tr("The frame on show (Ctrl+G); the last one has no later frame to subtract"))),
      total_(look::dimLabel()),
      region_(look::iconButton(look::Glyph::Close, tr("Clear the region"))) {
  QToolButton* previous = look::iconButton(look::Glyph::Previous, tr("Previous frame (Left)"));
  QToolButton* next = look::iconButton(look::Glyph::Next, tr("Next frame (Right)"));
  previous->setAutoRepeat(true);
  next->setAutoRepeat(true);
  for (const int rate : {1, 2, 5, 10, 20, 30, 60}) rate_->addItem(tr("%1 fps").arg(rate), rate);
  look::describe(slider_, tr("Frame slider"), tr("Drag to move through the movie"));
  slider_->setFocusPolicy(Qt::TabFocus);
  number_->setKeyboardTracking(false);
  number_->setButtonSymbols(QSpinBox::NoButtons);
  number_->setAlignment(Qt::AlignRight);
  region_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  region_->setAutoRaise(false);

  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(0, 0, 0, 0);
  for (QWidget* each :
       QList<QWidget*>{previous, play_, next, rate_, slider_, look::label(tr("Frame")), number_, total_}) {
    row->addWidget(each, each == slider_ ? 1 : 0);
  }
  axes_ = {addAxis(row, tr("Channel"), tr("Which colour or detector channel is analysed")),
           addAxis(row, tr("Slice"), tr("Which depth slice is analysed")),
           addAxis(row, tr("Position"), tr("Which stage position is analysed"))};
  row->addWidget(region_);

  player_.setTimerType(Qt::PreciseTimer);
  connect(&player_, &QTimer::timeout, this, &FrameBar::playOn);
  connect(play_, &QToolButton::clicked, this, [this] { setPlaying(!isPlaying()); });
  connect(rate_, &QComboBox::currentIndexChanged, this, [this] { setPlaying(isPlaying()); });
  connect(previous, &QToolButton::clicked, this, [this] { session_.analysis.setFrame(session_.analysis.frame() - 1); });
  connect(next, &QToolButton::clicked, this, [this] { session_.analysis.setFrame(session_.analysis.frame() + 1); });
  connect(slider_, &QSlider::valueChanged, &session_.analysis, &Analysis::setFrame);
  connect(number_, &QSpinBox::valueChanged, this, [this](int number) { session_.analysis.setFrame(number - 1); });
  connect(region_, &QToolButton::clicked, this, [this] { session_.analysis.setRegion({}); });
  connect(&session_.analysis, &Analysis::frameChanged, this, &FrameBar::showFrame);
  connect(&session_.movie, &MovieOpener::changed, this, &FrameBar::showMovie);
  connect(&session_.messages, &Messages::failed, this, &FrameBar::showMovie);
  connect(&session_.analysis, &Analysis::settingsChanged, this, &FrameBar::showRegion);
  connect(&session_.analysis, &Analysis::settingsChanged, this, &FrameBar::showFrame);
  showRegion();
}

FrameBar::Axis FrameBar::addAxis(QHBoxLayout* row, const QString& name, const QString& tip) {
  const Axis axis{look::label(name), new WholeField(name, tip)};
  axis.label->setIndent(10);
  axis.box->setKeyboardTracking(false);
  row->addWidget(axis.label);
  row->addWidget(axis.box);
  connect(axis.box, &QSpinBox::valueChanged, this, &FrameBar::select);
  return axis;
}

void FrameBar::select() {
  const auto picked = [](const Axis& axis) {
    return !axis.box->isHidden() && axis.box->value() > 0 ? std::optional(axis.box->value()) : std::nullopt;
  };
  Selection selection = session_.movie.get()->info().selection;
  selection.channel = picked(axes_[0]);
  selection.slice = picked(axes_[1]);
  selection.position = picked(axes_[2]);
  session_.movie.select(selection);
}

void FrameBar::setPlaying(bool playing) {
  if (playing && session_.analysis.resultFrames() > 1) {
    player_.start(1000 / rate());
  } else {
    player_.stop();
  }
  play_->setIcon(look::icon(isPlaying() ? look::Glyph::Pause : look::Glyph::Play));
}

void FrameBar::playOn() {
  // Slowing down is better than skipping frames, whose events would go unseen.
  const auto& shown = session_.preview.view();
  if (shown && shown->preview.frame == session_.analysis.frame() && !session_.quiet.isOn()) {
    session_.analysis.setFrame((session_.analysis.frame() + 1) % session_.analysis.resultFrames());
  }
}

void FrameBar::setRate(int framesPerSecond) {
  int index = 0;
  while (index + 1 < rate_->count() && rate_->itemData(index).toInt() < framesPerSecond) ++index;
  rate_->setCurrentIndex(index);
}

int FrameBar::rate() const {
  return rate_->currentData().toInt();
}

void FrameBar::askForFrame() {
  setPlaying(false);
  number_->setFocus();
  number_->selectAll();
}

void FrameBar::showFrame() {
  const int frames = std::max(1, session_.analysis.resultFrames());
  const QSignalBlocker quietSlider(slider_);
  const QSignalBlocker quietNumber(number_);
  slider_->setRange(0, frames - 1);
  slider_->setValue(session_.analysis.frame());
  number_->setRange(1, frames);
  number_->setValue(session_.analysis.frame() + 1);
  total_->setText(session_.movie.isIndexing() ? tr("of …") : tr("of %1").arg(frames));
}

void FrameBar::showMovie() {
  setPlaying(false);
  showFrame();
  showRegion();
  if (!session_.movie.get()) return;
  const MovieInfo& info = session_.movie.get()->info();
  const auto showAxis = [this](const Axis& axis, int first, int count, std::optional<int> picked) {
    const QSignalBlocker quiet(axis.box);
    axis.box->setRange(first, count);
    axis.box->setSpecialValueText(first == 0 ? tr("Mean") : QString());
    axis.box->setSuffix(' ' + tr("of %1").arg(count));
    axis.box->setValue(picked.value_or(first));
    axis.box->setEnabled(session_.movie.isWhole());
    axis.box->setVisible(count > 1);
    axis.label->setVisible(count > 1);
  };
  showAxis(axes_[0], info.isColour ? 0 : 1, info.channels, info.selection.channel);
  showAxis(axes_[1], 1, info.slices, info.selection.slice);
  showAxis(axes_[2], 1, info.positions, info.selection.position);
}

void FrameBar::showRegion() {
  const std::optional<Region>& region = session_.analysis.settings().region;
  if (region) region_->setText(wording::region(*region));
  region_->setVisible(region.has_value());
}

}  // namespace framepeak
