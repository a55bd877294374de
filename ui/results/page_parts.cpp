#include "ui/results/page_parts.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "ui/look.h"
#include "ui/session/session.h"

namespace framepeak {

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
  label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);  // New text must not move the pictures.
  return label;
}

QWidget* plotButtons(Session& session, PlotView* plot, const QString& fileName) {
  auto* buttons = new QWidget;
  auto* row = new QHBoxLayout(buttons);
  row->setContentsMargins(0, 0, 0, 0);
  const auto add = [&](const QString& text, const QString& tip, auto save) {
    QPushButton* button = look::button(text, tip);
    row->addWidget(button);
    QObject::connect(button, &QPushButton::clicked, plot, [&session, plot, fileName, save] {
      if (!plot->plot().series.empty()) save(session, plot, plot->plot(), fileName);
    });
  };
  add(Text::tr("Save figure…"), Text::tr("Save this plot as a picture for a report"), savePlotFigure);
  add(Text::tr("Save CSV…"), Text::tr("Save this plot's numbers as a table"), savePlotCsv);
  return buttons;
}

void layOutPage(QWidget* page, const QList<QWidget*>& main, const QList<QWidget*>& beside) {
  auto* row = new QHBoxLayout(page);
  row->setContentsMargins(2, 4, 2, 0);
  row->setSpacing(10);
  for (QWidget* each : main) row->addWidget(each, each->sizePolicy().horizontalPolicy() == QSizePolicy::Fixed ? 0 : 1);
  if (beside.isEmpty()) return;
  auto* side = new QWidget;
  side->setFixedWidth(34 * page->fontMetrics().horizontalAdvance('0'));
  auto* column = new QVBoxLayout(side);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(3);
  for (QWidget* each : beside) column->addWidget(each, qobject_cast<QLabel*>(each) ? 1 : 0);
  row->addWidget(side);
}

}  // namespace framepeak
