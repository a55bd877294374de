#include "ui/results/page_parts.h"

#include <QBoxLayout>
#include <QLabel>
#include <QScrollArea>

#include "ui/look.h"
#include "ui/session/session.h"

namespace framepeak {
namespace {

/// New text must not move the pictures, so what does not fit scrolls.
class FactsArea final : public QScrollArea {
 public:
  explicit FactsArea(QWidget* facts) {
    setWidget(facts);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
  }

  [[nodiscard]] QSize sizeHint() const override { return {34 * fontMetrics().horizontalAdvance('0'), 0}; }
};

}  // namespace

PlotView* pagePlot(Session& session, const QString& name, const QString& fileName) {
  auto* view = new PlotView(session);
  view->setCompact(true);
  view->setFileName(fileName);
  view->setAccessibleName(name);
  return view;
}

PlotView* framePlot(Session& session, const QString& name, const QString& fileName) {
  PlotView* view = pagePlot(session, name, fileName);
  view->setCursor(Qt::PointingHandCursor);
  const auto markFrame = [view, &session] { view->setCursorAt(session.analysis.frame() + 1); };
  QObject::connect(&session.analysis, &Analysis::frameChanged, view, markFrame);
  QObject::connect(&session.analysis, &Analysis::settingsChanged, view, markFrame);
  QObject::connect(&session.analysis, &Analysis::movieChanged, view, markFrame);
  QObject::connect(view, &PlotView::clicked, view,
                   [&session](double frame) { session.analysis.setFrame(qRound(frame) - 1); });
  return view;
}

PlotAxis frameAxis() {
  return {.title = Text::tr("frame"), .isWhole = true};
}

QLabel* factsLabel(const QString& name) {
  QLabel* label = look::label();
  label->setObjectName(name);
  label->setWordWrap(true);
  label->setAlignment(Qt::AlignTop);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  label->setFocusPolicy(Qt::NoFocus);
  label->setMinimumWidth(1);
  return label;
}

QWidget* layOutPage(QWidget* page, const QList<QWidget*>& main, const QList<QWidget*>& beside) {
  auto* row = new QHBoxLayout(page);
  row->setContentsMargins(2, 4, 2, 0);
  row->setSpacing(10);
  for (QWidget* each : main) {
    row->addWidget(each, (each->sizePolicy().horizontalPolicy() & QSizePolicy::GrowFlag) != 0 ? 1 : 0);
  }
  if (beside.isEmpty()) return nullptr;
  auto* side = new QWidget;
  look::setWidthInDigits(side, 19, 34);
  auto* column = new QVBoxLayout(side);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(3);
  for (QWidget* each : beside) {
    qobject_cast<QLabel*>(each) ? column->addWidget(new FactsArea(each), 1) : column->addWidget(each);
  }
  row->addWidget(side);
  return side;
}

}  // namespace framepeak
