// The maxima or events as a table, in which a click goes to the place and the frame.
#include <QCheckBox>
#include <QHeaderView>
#include <QLabel>
#include <QTableView>

#include "core/model/event_columns.h"
#include "ui/look.h"
#include "ui/results/number_table.h"
#include "ui/results/page_parts.h"
#include "ui/results/result_page.h"

namespace framepeak {
namespace {

class TablePage final : public ResultPage {
 public:
  explicit TablePage(Session& session) : ResultPage(session) {
    look::describe(table_, Text::tr("Table"), Text::tr("Click a row to go there, or a heading to sort"));
    table_->setModel(model_);
    table_->setSelectionBehavior(QTableView::SelectRows);
    table_->setSelectionMode(QTableView::SingleSelection);
    table_->setTabKeyNavigation(false);
    table_->setShowGrid(false);
    table_->setAlternatingRowColors(true);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setMinimumSectionSize(1);
    table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 3);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    table_->horizontalHeader()->setHighlightSections(false);
    table_->horizontalHeader()->setSortIndicator(0, Qt::AscendingOrder);
    table_->setSortingEnabled(true);
    layOutPage(this, {table_}, {oneFrame_, facts_});

    refreshOn(*oneFrame_, &QCheckBox::toggled);
    refreshOn(session.analysis, &Analysis::unitsChanged);
    refreshOn(session.wholeRun, &WholeRun::changed);
    connect(&session.preview, &Previewer::changed, this, [this] {
      if (oneFrame_->isChecked()) refreshWhenSeen();
    });
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& rows) {
      if (!rows.isEmpty()) goTo(model_->rowAt(rows.front().top()));
    });
  }

 private:
  void refresh() override {
    whole_ = session_.wholeRun.view();
    frame_ = oneFrame_->isChecked() ? session_.preview.view() : nullptr;
    std::size_t rows = 0;
    molecules_ = {};
    QString facts = Text::tr("Click a row to go to its place and frame, or a heading to sort.");
    if (frame_) {
      rows = frame_->preview.points().size();
      molecules_ = frame_->preview.events;
    } else if (whole_) {
      rows = whole_->overview.listedCount();
      molecules_ = whole_->overview.events();
      if (rows < whole_->found) {
        facts = Text::tr("There are too many to list past frame %1. Export has them all.")
                    .arg(whole_->overview.listedFrames());
      }
    }
    facts_->setText(facts);
    model_->setContents(molecules_.empty() ? maximaColumns() : moleculeColumns(), static_cast<int>(rows));
  }

  [[nodiscard]] ListedPoint pointIn(int row) const {
    return frame_ ? ListedPoint{frame_->preview.frame, frame_->preview.points()[row]} : whole_->overview.listed(row);
  }

  [[nodiscard]] std::vector<NumberTable::Column> maximaColumns() const {
    return {{Text::tr("frame"), [this](int row) { return pointIn(row).frame + 1; }},
            {"x [px]", [this](int row) { return pointIn(row).point.x; }},
            {"y [px]", [this](int row) { return pointIn(row).point.y; }},
            {Text::tr("value"), [this](int row) { return pointIn(row).point.value; }}};
  }

  [[nodiscard]] std::vector<NumberTable::Column> moleculeColumns() const {
    const Units& units = session_.analysis.units();
    std::vector<NumberTable::Column> columns;
    for (const EventColumn& column : eventColumns()) {
      if (column.isAlias) continue;
      columns.push_back(
          {column.heading(units), [this, &column, units](int row) { return column.value(eventIn(row), units); }});
      if (column.measure == EventColumn::Measure::Length) columns.back().decimals = units.pixelSizeNm ? 1 : 3;
    }
    return columns;
  }

  /// A preview leaves the drift in.
  [[nodiscard]] Event eventIn(int row) const {
    Event event = molecules_[row];
    if (whole_ && event.frame < std::ssize(whole_->overview.drift()))
      event.correction = whole_->overview.drift()[event.frame];
    return event;
  }

  void goTo(int row) {
    const auto [frame, point] = pointIn(row);
    if (!molecules_.empty()) session_.tracer.followMolecule(molecules_[row]);
    session_.analysis.goTo(frame, {point.x, point.y}, Analysis::Closeness::Surroundings);
  }

  QTableView* table_ = new QTableView;
  NumberTable* model_ = new NumberTable(table_);
  QCheckBox* oneFrame_ =
      look::tickBox(Text::tr("This frame only"), Text::tr("List only what is ringed in the pictures"));
  QLabel* facts_ = factsLabel("tableFacts");
  // The columns read from these.
  std::shared_ptr<const MovieView> whole_;
  std::shared_ptr<const FrameView> frame_;
  std::span<const Event> molecules_;
};

}  // namespace

ResultPage* tablePage(Session& session) {
  return new TablePage(session);
}

}  // namespace framepeak
