// What the panes show.
#include "ui/views/panes.h"

#include <QHBoxLayout>
#include <QToolButton>

#include "ui/figure_dialog/figure_dialog.h"
#include "ui/look.h"
#include "ui/session/session.h"
#include "ui/views/advice_card.h"
#include "ui/wording.h"

namespace framepeak {

Panes::Panes(Session& session) : session_(session), advice_(new AdviceCard(session)) {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(0, 0, 0, 0);
  row->setSpacing(6);
  const QStringList names{tr("Original"), tr("Difference"), tr("Maxima")};
  for (int i = 0; i < 3; ++i) {
    Pane* pane = panes_.at(i) = new Pane(viewport_, names[i]);
    row->addWidget(pane, 1);
    connect(pane, &Pane::pointPicked, this, [this, i](QPointF point) { pick(i, point); });
    connect(pane, &Pane::lineDragged, this, [this, i](const QLineF& line) { takeLine(i, line); });
    connect(pane, &Pane::rectangleDragged, this, &Panes::takeRectangle);
    connect(pane, &Pane::contrastDragged, this, [this, i](double factor) { setBoost(i, boostOf(i) * factor); });
    connect(pane, &Pane::contrastReset, this, [this, i] { setBoost(i, 1); });
  }
  setFocusProxy(panes_[0]);
  panes_[2]->setCornerWidget(makeSwitch());
  panes_[2]->setCover(advice_);

  connect(&session_.movie, &MovieOpener::changed, this, &Panes::resetContrast);
  connect(&session_.preview, &Previewer::changed, this, &Panes::showAll);
  connect(&session_.wholeRun, &WholeRun::changed, this, [this] {
    if (summed_) showPane(2);
  });
  connect(&session_.averager, &Averager::changed, this, [this] { showPane(1); });
  connect(&session_.tracer, &Tracer::changed, this, &Panes::showMarks);
  connect(&session_.kernelMarks, &KernelMarks::changed, this, &Panes::showMarks);
  connect(&session_.ruler, &Ruler::changed, this, &Panes::showMarks);
  connect(&session_.analysis, &Analysis::unitsChanged, this, &Panes::showAll);
  connect(&session_.analysis, &Analysis::pixelWanted, this, [this](QPoint pixel, Analysis::Closeness closeness) {
    const double scale = closeness == Analysis::Closeness::Numbers ? 48 : std::max(viewport_.placement().scale, 12.0);
    viewport_.show(centreOf(pixel), scale);
    viewport_.setCrosshair(pixel);
  });
  connect(&viewport_, &Viewport::marksChanged, this, &Panes::readoutChanged);
  connect(&viewport_, &Viewport::moved, this, &Panes::readoutChanged);
}

QWidget* Panes::makeSwitch() {
  auto* corner = new QWidget;
  auto* choices = new QHBoxLayout(corner);
  choices->setContentsMargins(0, 0, 0, 0);
  choices->setSpacing(2);
  for (const bool summed : {false, true}) {
    auto* choice = new QToolButton;
    choice->setText(summed ? tr("Sum") : tr("Frame"));
    look::describe(choice, summed ? tr("Whole movie") : tr("This frame"),
                   summed ? tr("Show what was found in all frames, summed into one sharp picture (M)")
                          : tr("Show what was found in this frame (M)"));
    choice->setCheckable(true);
    choice->setChecked(!summed);
    choice->setAutoRaise(true);
    choice->setFocusPolicy(Qt::TabFocus);
    connect(choice, &QToolButton::clicked, this, [this, summed] { setSummed(summed); });
    choices->addWidget(switches_.at(summed) = choice);
  }
  return corner;
}

void Panes::showAll() {
  // The new movie's size is taken at once, so that a wish to zoom in need not wait for its first frame.
  if (const auto& movie = session_.movie.get()) {
    viewport_.setPicture({movie->shape().width, movie->shape().height}, session_.analysis.units().aspect());
  }
  for (int i = 0; i < 3; ++i) showPane(i);
  showMarks();
  emit readoutChanged();
}

PaneKind Panes::kindIn(int pane) const {
  // The sum of molecules is there to be compared with what the microscope alone shows.
  if (pane == 1 && summed_ && session_.analysis.settings().findsMolecules()) return PaneKind::Widefield;
  return pane == 2 && summed_ ? PaneKind::Sum : static_cast<PaneKind>(pane);
}

void Panes::showPane(int pane) {
  const Units& units = session_.analysis.units();
  PaneScene scene{kindIn(pane), session_.preview.view()};
  scene.look = {
      .boost = boostOf(pane), .colours = colours_, .hasRings = rings_, .pixel = {units.pixelSizeNm, units.aspect()}};
  if (scene.frame) scene.look.contrast = scene.frame->contrast;
  if (scene.kind == PaneKind::Sum) scene.movie = session_.wholeRun.view();
  if (scene.movie) scene.look.contrast.count = scene.movie->brightCount;
  if (scene.kind == PaneKind::Widefield) {
    session_.averager.want();
    scene.widefield = session_.averager.view();
  }
  if (scene.widefield) scene.look.contrast.widefield = scene.widefield->range;
  panes_.at(pane)->display(std::move(scene));
}

void Panes::showMarks() {
  const Units& units = session_.analysis.units();
  const Region traced = session_.tracer.area().value_or(Region());
  const QLineF line = session_.ruler.line();
  const Ruler::Over over = session_.ruler.over();
  const auto shown = session_.preview.view();
  for (int i = 0; i < 3; ++i) {
    const bool isMeasured = i == (over == Ruler::Over::Widefield ? 1 : static_cast<int>(over));
    panes_.at(i)->setMarks({{traced.x, traced.y, traced.width, traced.height},
                            line,
                            session_.ruler.thickness(),
                            isMeasured ? wording::length(units.lengthOf(line), units) : QString(),
                            session_.kernelMarks.in(shown ? shown->preview.frame : -1)});
  }
}

void Panes::zoom(double factor) {
  const auto pixel = viewport_.crosshair();
  viewport_.zoom(factor, pixel ? centreOf(*pixel) : viewport_.centre());
}

void Panes::setRings(bool rings) {
  rings_ = rings;
  showAll();
}

void Panes::setColours(ColourScheme colours) {
  colours_ = colours;
  showAll();
}

void Panes::setSummed(bool summed) {
  switches_[0]->setChecked(!summed);
  switches_[1]->setChecked(summed);
  if (summed == summed_) return;
  summed_ = summed;
  showPane(1);
  showPane(2);
  advice_->setCoversSum(summed);
}

double& Panes::boostOf(int pane) {
  return boosts_.at(static_cast<int>(kindIn(pane)));
}

void Panes::setBoost(int pane, double boost) {
  boostOf(pane) = std::clamp(boost, 1.0 / 64, 64.0);
  showPane(pane);
}

void Panes::changeContrast(double factor) {
  for (int i = 0; i < 3; ++i) setBoost(i, boostOf(i) * factor);
}

void Panes::resetContrast() {
  boosts_.fill(1);
  showAll();
}

ShownPanes Panes::shown() const {
  ShownPanes shown{
      {.lastPaneIsSum = summed_, .pixelSizeNm = session_.analysis.units().pixelSizeNm, .colours = colours_}};
  shown.options.isSmooth = session_.analysis.settings().findsMolecules();
  if (kindIn(1) == PaneKind::Widefield) shown.options.show = FigureKind::Comparison;
  if (!rings_) shown.options.marks = false;
  if (!viewport_.isFitted()) {
    const QRect seen = viewport_.placement().visiblePixels(viewport_.canvas(), viewport_.picture().size());
    shown.options.crop = Region{seen.x(), seen.y(), seen.width(), seen.height()};
  }
  const auto frame = session_.preview.view();
  if (!frame) return shown;
  PaneContrast contrast = frame->contrast;
  if (const auto& whole = session_.wholeRun.view()) {
    contrast.count = whole->brightCount;
    shown.options.zoom = whole->overview.summed().zoom();
    if (session_.wholeRun.isCurrent()) shown.sum = {whole, &whole->overview};
  }
  // A figure has one boost, and each pane here has its own, so they go into the contrast.
  const auto [original, difference, maxima, sum, widefield] = boosts_;
  contrast.original.high = contrast.original.low + (contrast.original.high - contrast.original.low) / original;
  contrast.response /= difference;
  contrast.peak /= maxima;
  contrast.count /= sum;
  if (shown.options.show == FigureKind::Comparison) shown.options.boost = sum;  // A smooth sum has no range to change.
  shown.options.contrast = contrast;
  return shown;
}

}  // namespace framepeak
