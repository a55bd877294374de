#include "ui/batch/batch_curves.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

#include "ui/figure_dialog/plot_view.h"
#include "ui/figures/answer_plots.h"
#include "ui/look.h"

namespace framepeak {

BatchCurves::BatchCurves(Session& session)
    : quantity_(look::choice({}, Text::tr("Answer to compare"), Text::tr("Whose curves are laid over each other"))),
      plot_(new PlotView(session)) {
  for (int i = 0; i < kQuantities; ++i) {
    if (i != static_cast<int>(Quantity::Sites)) quantity_->addItem(titleOf(static_cast<Quantity>(i)), i);
  }
  look::describe(plot_, Text::tr("Curves of the batch"));
  plot_->setFileName("batch");
  plot_->setPlaceholder(Text::tr("No movie has this curve."));
  auto* heading = new QHBoxLayout;
  heading->addWidget(look::label(Text::tr("Compare")));
  heading->addWidget(quantity_);
  heading->addStretch();
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addLayout(heading);
  column->addWidget(plot_, 1);
  connect(quantity_, &QComboBox::activated, this, [this] {
    isChosen_ = true;
    refresh();
  });
  hide();
}

void BatchCurves::setRows(const std::vector<BatchRow>& rows, const QString& caption) {
  caption_ = caption;
  movies_.clear();
  for (const BatchRow& row : rows) {
    if (row.hasCounts() && !row.answers.empty()) movies_.emplace_back(row.movie, row.answers);
  }
  setVisible(!movies_.empty());
  if (!isChosen_ && !movies_.empty()) {
    const bool blinks = answerTo(Quantity::OnTime, movies_.front().second).value.has_value();
    quantity_->setCurrentIndex(quantity_->findData(static_cast<int>(blinks ? Quantity::OnTime : Quantity::Lifetime)));
  }
  refresh();
}

void BatchCurves::refresh() {
  // More curves than this cannot be told apart, and their legend would leave them no room.
  constexpr std::size_t kMostMovies = 12;
  const std::size_t count = std::min(movies_.size(), kMostMovies);
  Plot plot = overlaidPlotOf(static_cast<Quantity>(quantity_->currentData().toInt()), std::span(movies_).first(count));
  if (count < movies_.size()) plot.title = Text::tr("%1: the first %2 movies").arg(plot.title).arg(count);
  plot.caption = caption_;
  plot_->setPlot(std::move(plot));
}

}  // namespace framepeak
