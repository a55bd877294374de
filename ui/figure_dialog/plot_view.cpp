#include "ui/figure_dialog/plot_view.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QToolButton>

#include <algorithm>

#include "core/output/export_record.h"
#include "core/output/figures/figure_caption.h"
#include "ui/look.h"
#include "ui/session/session.h"

namespace framepeak {
namespace {

/// About 450 dots an inch.
int pixelWidthOf(const Drawing& drawing) {
  return qRound(drawing.size.width() / Drawing::kColumnWidth * 1500);
}

QString fileNameFor(const Session& session, const QString& name) {
  return session.movie.get() ? session.movie.stem() + '_' + name : name;
}

Drawing drawingFor(const Session& session, Plot plot) {
  if (const auto movie = session.movie.get(); movie && plot.caption.isEmpty()) {
    plot.caption = movieCaption(movie->info()) + ". " + methodCaption(session.analysis.fitted());
    QJsonObject record = movieRecord(movie->info());
    record["settings"] = session.analysis.fitted().toJson();
    for (const QString& key : record.keys()) {
      if (!plot.record.contains(key)) plot.record[key] = record[key];
    }
  }
  return drawingOf(plot);
}

}  // namespace

void savePlotFigure(Session& session, QWidget* parent, const Plot& plot, const QString& name) {
  const Drawing drawing = drawingFor(session, plot);  // Before the question, during which the plot may change.
  const QString path = session.saver.askPath(parent, fileNameFor(session, name), QStringList{"png", "svg", "pdf"});
  if (path.isEmpty()) return;
  const auto error =
      errorFrom([&] { session.saver.save(path, drawing.encode(figureFormatOf(path), pixelWidthOf(drawing))); });
  if (error) session.messages.fail(*error);
}

void savePlotCsv(Session& session, QWidget* parent, const Plot& plot, const QString& name) {
  const QByteArray table = plotCsv(plot);
  const QString path = session.saver.askPath(parent, fileNameFor(session, name), "csv");
  if (!path.isEmpty()) session.saver.save(path, table);
}

void copyPlot(Session& session, const Plot& plot) {
  const Drawing drawing = drawingFor(session, plot);
  QGuiApplication::clipboard()->setImage(drawing.toImage(pixelWidthOf(drawing)));
  session.messages.status(PlotView::tr("Copied the plot"));
}

PlotView::PlotView(Session& session) : buttons_(new QWidget), more_(new QToolButton) {
  const auto add = [this](const QString& text, const auto& act) {
    connect(addAction(text), &QAction::triggered, this, act);
  };
  add(tr("Save figure…"), [this, &session] { savePlotFigure(session, this, plot_, name_); });
  add(tr("Save CSV…"), [this, &session] { savePlotCsv(session, this, plot_, name_); });
  add(tr("Copy"), [this, &session] { copyPlot(session, plot_); });
  setContextMenuPolicy(Qt::ActionsContextMenu);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);

  auto* row = new QHBoxLayout(buttons_);
  row->setContentsMargins({});
  for (QAction* action : actions()) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->text());
    button->setFocusPolicy(Qt::TabFocus);
    row->addWidget(button);
  }
  more_->setText("…");
  more_->setAutoRaise(true);
  more_->setFocusPolicy(Qt::TabFocus);
  more_->setFixedHeight(fontMetrics().height());
  look::describe(more_, tr("Save or copy the plot"), tr("Save or copy the plot"));
  auto* menu = new QMenu(this);
  menu->addActions(actions());
  connect(more_, &QToolButton::clicked, this,
          [=, this] { menu->popup(more_->mapToGlobal(more_->rect().bottomLeft())); });

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(more_, 0, Qt::AlignRight);
  layout->addStretch();
  layout->addWidget(buttons_, 0, Qt::AlignRight);
  refresh();
}

void PlotView::setPlot(Plot plot) {
  plot_ = std::move(plot);
  refresh();
}

void PlotView::setPlaceholder(const QString& text) {
  placeholder_ = text;
  refresh();
}

void PlotView::setCompact(bool isCompact) {
  isCompact_ = isCompact;
  refresh();
  updateGeometry();
}

void PlotView::setButtonsVisible(bool areVisible) {
  hasButtons_ = areVisible;
  refresh();
}

void PlotView::setCursorAt(std::optional<double> value) {
  cursor_ = value;
  update();
}

void PlotView::refresh() {
  for (QAction* action : actions()) action->setEnabled(!plot_.series.empty());
  buttons_->setVisible(hasButtons_ && !isCompact_);
  more_->setVisible(hasButtons_ && isCompact_ && !plot_.series.empty());
  picture_ = {};
  update();
}

QSize PlotView::sizeHint() const {
  const int line = fontMetrics().height();
  return {24 * line, (isCompact_ ? 5 : 14) * line};
}

QSize PlotView::minimumSizeHint() const {
  const int line = fontMetrics().height();
  const int forRows = static_cast<int>(plot_.rows.size() + 6) * line;
  return {14 * line, isCompact_ ? 4 * line : std::max(8 * line, forRows)};
}

void PlotView::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) picture_ = {};
}

void PlotView::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton || plot_.series.empty()) return;
  const QRectF& box = area_.box;
  const double row = (event->position().y() - box.top()) / box.height() * static_cast<double>(plot_.rows.size());
  if (row >= 0 && row < static_cast<double>(plot_.rows.size())) return emit rowClicked(static_cast<int>(row));
  if (event->position().x() >= box.left()) mouseMoveEvent(event);
}

void PlotView::mouseMoveEvent(QMouseEvent* event) {
  if (!event->buttons().testFlag(Qt::LeftButton) || plot_.series.empty() || area_.box.isEmpty()) return;
  emit clicked(area_.x.valueAt(std::clamp(event->position().x(), area_.box.left(), area_.box.right())));
}

void PlotView::paintPicture() {
  picture_ = QPixmap(size() * devicePixelRatioF());
  picture_.setDevicePixelRatio(devicePixelRatioF());
  picture_.fill(Qt::transparent);
  QPainter painter(&picture_);
  PlotTheme theme = PlotTheme::of(palette());
  theme.isCompact = isCompact_;
  const QRect bounds = rect().adjusted(2, 1, -2, buttons_->isHidden() ? -1 : -buttons_->sizeHint().height() - 2);
  painter.setFont(look::scaled(font(), 0.9));
  if (plot_.series.empty()) {
    painter.fillRect(bounds, theme.ground);
    painter.setPen(theme.faintInk);
    painter.drawText(bounds.adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
  } else {
    area_ = paintPlot(painter, bounds, plot_, theme);
  }
}

void PlotView::paintEvent(QPaintEvent* /*event*/) {
  if (picture_.size() != size() * devicePixelRatioF()) paintPicture();
  QPainter painter(this);
  painter.drawPixmap(0, 0, picture_);
  if (cursor_ && !plot_.series.empty() && area_.x.contains(*cursor_)) {
    painter.fillRect(QRectF(positionOf(*cursor_) - 0.75, area_.box.top(), 1.5, area_.box.height()),
                     palette().windowText());
  }
}

}  // namespace framepeak
