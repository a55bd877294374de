#include "ui/figure_dialog/plot_view.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QJsonArray>
#include <QMenu>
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
    plot.caption =
        movieCaption(movie->info()) + ". " + methodCaption(session.analysis.fitted(), session.analysis.filter());
    QJsonObject record = movieRecord(movie->info());
    record["settings"] = session.analysis.fitted().toJson();
    if (const QStringList keep = session.analysis.filter().texts(); !keep.isEmpty())
      record["keep"] = QJsonArray::fromStringList(keep);
    for (const QString& key : record.keys()) {
      if (!plot.record.contains(key)) plot.record[key] = record[key];
    }
  }
  return drawingOf(plot);
}

void copyPlot(Session& session, const Plot& plot) {
  const Drawing drawing = drawingFor(session, plot);
  QGuiApplication::clipboard()->setImage(drawing.toImage(pixelWidthOf(drawing)));
  session.messages.status(PlotView::tr("Copied the plot"));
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

PlotView::PlotView(Session& session) : save_(new QToolButton) {
  auto* menu = new QMenu(this);
  menu->addAction(tr("As a &figure…"), this, [this, &session] { savePlotFigure(session, this, zoomed(), name_); });
  menu->addAction(tr("As &CSV…"), this, [this, &session] { savePlotCsv(session, this, plot_, name_); });
  menu->addAction(tr("To the clip&board"), this, [this, &session] { copyPlot(session, zoomed()); });
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);

  save_->setText(tr("Save"));
  save_->setFont(look::scaled(font(), 0.9));
  save_->setAutoRaise(true);
  save_->setFocusPolicy(Qt::TabFocus);
  save_->setFixedHeight(fontMetrics().height());
  look::describe(save_, tr("Save the plot"), tr("Save the plot as a figure or a table, or copy it"));
  connect(save_, &QToolButton::clicked, this,
          [=, this] { menu->popup(save_->mapToGlobal(save_->rect().bottomLeft())); });
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(save_, 0, Qt::AlignRight | Qt::AlignTop);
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

void PlotView::showAll() {
  zoom_.reset();
  refresh();
}

void PlotView::setBounds(std::optional<Bounds> bounds) {
  bounds_ = bounds;
  if (bounds) setMouseTracking(true);
  update();
}

Plot PlotView::zoomed() const {
  Plot plot = plot_;
  if (zoom_) std::tie(plot.x.low, plot.x.high) = std::pair(zoom_->low, zoom_->high);
  return plot;
}

void PlotView::setCursorAt(std::optional<double> value) {
  cursor_ = value;
  update();
}

void PlotView::refresh() {
  save_->setVisible(!plot_.series.empty());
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

void PlotView::paintPicture() {
  picture_ = QPixmap(size() * devicePixelRatioF());
  picture_.setDevicePixelRatio(devicePixelRatioF());
  picture_.fill(Qt::transparent);
  QPainter painter(&picture_);
  PlotTheme theme = PlotTheme::of(palette());
  theme.isCompact = isCompact_;
  const QRect bounds = rect().adjusted(2, 1, -2, -1);
  theme.roomInHead = save_->sizeHint().width();
  painter.setFont(look::scaled(font(), 0.9));
  if (plot_.series.empty()) {
    painter.fillRect(bounds, theme.ground);
    painter.setPen(theme.faintInk);
    painter.drawText(bounds.adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
  } else {
    area_ = paintPlot(painter, bounds, zoomed(), theme);
  }
}

void PlotView::paintEvent(QPaintEvent* /*event*/) {
  if (picture_.size() != size() * devicePixelRatioF()) paintPicture();
  QPainter painter(this);
  painter.drawPixmap(0, 0, picture_);
  if (bounds_ && !plot_.series.empty()) paintBounds(painter, *bounds_);
  if (cursor_ && !plot_.series.empty() && area_.x.contains(*cursor_)) {
    painter.fillRect(QRectF(positionOf(*cursor_) - 0.75, area_.box.top(), 1.5, area_.box.height()),
                     palette().windowText());
  }
}

}  // namespace framepeak
