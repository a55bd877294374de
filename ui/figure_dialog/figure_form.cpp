#include "ui/figure_dialog/figure_form.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QGridLayout>
#include <QLabel>

#include <array>

#include "ui/look.h"

namespace framepeak {
namespace {

constexpr std::array kWidths{1000, 2000, 4000, FigureOptions::kMostWidth};

}  // namespace

FigureForm::FigureForm(const FigureOptions& shown, const Movie& movie, int frame, int resultFrames)
    : shown_(shown), frame_(frame), resultFrames_(resultFrames), rows_(new QFormLayout(this)) {
  rows_->setContentsMargins({});
  show_ = addChoice(tr("Show"),
                    {tr("What is found"), tr("Rings on the original"), tr("Original"), tr("Difference"),
                     tr("Sum of the frames"), tr("All three panes"), tr("Widefield"), tr("Sum beside the widefield")},
                    static_cast<int>(shown.show));
  format_ = addChoice(tr("Format"), {tr("PNG picture"), tr("SVG drawing"), tr("PDF drawing"), tr("GIF animation")}, 0);
  frames_ = addChoice(tr("Frames"), {tr("Frame %1").arg(frame + 1), tr("All"), tr("A range")}, 0);

  const auto whole = [this](const QString& name, int most, int value) {
    auto* field = new WholeField(name);
    field->setRange(1, most);
    field->setValue(value);
    connect(field, &QSpinBox::valueChanged, this, &FigureForm::refresh);
    return field;
  };
  range_ = new QWidget;
  auto* ends = new QHBoxLayout(range_);
  ends->setContentsMargins({});
  ends->addWidget(first_ = whole(tr("First frame"), resultFrames, frame + 1), 1);
  ends->addWidget(look::label(tr("to")));
  ends->addWidget(last_ = whole(tr("Last frame"), resultFrames, resultFrames), 1);
  rows_->addRow(tr("From"), range_);
  speed_ = whole(tr("Frames a second"), FigureOptions::kMostFramesPerSecond, shown.framesPerSecond);
  rows_->addRow(tr("Frames a second"), speed_);

  part_ = addChoice(tr("Part"), {tr("As zoomed in the window"), tr("The whole picture")}, 0);
  rows_->setRowVisible(part_, shown.isCropped(movie.shape()));
  colours_ =
      addChoice(tr("Colours"), {tr("On black"), tr("On white"), tr("Grey, on white")}, static_cast<int>(shown.colours));
  QStringList widths{tr("Automatic")};
  for (const int width : kWidths) widths << tr("%1 pixels").arg(width);
  width_ = addChoice(tr("Width"), widths, 0);
  pixelSize_ =
      new NumberField(tr("Pixel size"), tr("The width of a pixel in the sample. With 0, the scale bar is in pixels"));
  pixelSize_->setRange(0, 1e9);
  pixelSize_->setValue(PixelSize::of(movie.info(), shown.pixelSizeNm).widthNm.value_or(0));
  connect(pixelSize_, &QDoubleSpinBox::valueChanged, this, &FigureForm::refresh);
  rows_->addRow(tr("Pixel size [nm]"), pixelSize_);

  auto* switches = new QGridLayout;
  marks_ = addSwitch(tr("Marks"), shown.hasMarks(), switches);
  marks_->setToolTip(tr("Rings around what is found, and dots that are large enough to see"));
  titles_ = addSwitch(tr("Titles"), shown.hasTitles, switches);
  scaleBar_ = addSwitch(tr("Scale bar"), shown.hasScaleBar, switches);
  colourBar_ = addSwitch(tr("Colour bar"), shown.hasColourBar, switches);
  caption_ = addSwitch(tr("Caption"), shown.hasCaption, switches);
  rows_->addRow(tr("With"), switches);

  connect(show_, &QComboBox::currentIndexChanged, this, [this](int index) {
    marks_->setChecked(FigureOptions{.show = static_cast<FigureKind>(index)}.hasMarks());
    suggestFrames();
  });
  connect(format_, &QComboBox::currentIndexChanged, this, &FigureForm::suggestFrames);
  suggestFrames();
  refresh();
}

QComboBox* FigureForm::addChoice(const QString& name, const QStringList& items, int current) {
  QComboBox* box = look::choice(items, name, {});
  box->setCurrentIndex(current);
  connect(box, &QComboBox::currentIndexChanged, this, &FigureForm::refresh);
  rows_->addRow(name, box);
  return box;
}

QCheckBox* FigureForm::addSwitch(const QString& name, bool isOn, QGridLayout* into) {
  QCheckBox* box = look::tickBox(name, {});
  box->setChecked(isOn);
  connect(box, &QCheckBox::toggled, this, &FigureForm::refresh);
  into->addWidget(box, into->count() / 2, into->count() % 2);
  return box;
}

void FigureForm::choose(FigureFormat format, bool allFrames) {
  format_->setCurrentIndex(static_cast<int>(format));
  if (allFrames) frames_->setCurrentIndex(static_cast<int>(FrameChoice::All));
}

void FigureForm::suggestFrames() {
  if (static_cast<FrameChoice>(frames_->currentIndex()) == FrameChoice::Range) return;
  const bool wantsAll = options().isOfAllFrames() || format() == FigureFormat::Gif;
  frames_->setCurrentIndex(static_cast<int>(wantsAll ? FrameChoice::All : FrameChoice::Shown));
}

void FigureForm::refresh() {
  rows_->setRowVisible(range_, static_cast<FrameChoice>(frames_->currentIndex()) == FrameChoice::Range);
  rows_->setRowVisible(speed_, format() == FigureFormat::Gif);
  emit changed();
}

FigureOptions FigureForm::options() const {
  FigureOptions options = shown_;
  options.show = static_cast<FigureKind>(show_->currentIndex());
  options.colours = static_cast<ColourScheme>(colours_->currentIndex());
  if (part_->currentIndex() == 1) options.crop.reset();
  if (width_->currentIndex() > 0) options.width = kWidths.at(width_->currentIndex() - 1);
  options.pixelSizeNm = pixelSize_->value() > 0 ? std::optional(pixelSize_->value()) : std::nullopt;
  options.framesPerSecond = speed_->value();
  options.marks = marks_->isChecked();
  options.hasTitles = titles_->isChecked();
  options.hasScaleBar = scaleBar_->isChecked();
  options.hasColourBar = colourBar_->isChecked();
  options.hasCaption = caption_->isChecked();
  return options;
}

FrameRange FigureForm::frames() const {
  const auto choice = static_cast<FrameChoice>(frames_->currentIndex());
  if (choice == FrameChoice::Shown) return {frame_, 1};
  if (choice == FrameChoice::All) return {0, resultFrames_};
  return {std::min(first_->value(), last_->value()) - 1, std::abs(last_->value() - first_->value()) + 1};
}

FigureFormat FigureForm::format() const {
  return static_cast<FigureFormat>(format_->currentIndex());
}

}  // namespace framepeak
