// The maxima or molecules as a table, in which a click goes to the place and the frame.
#include <QCheckBox>
#include <QHeaderView>
#include <QLabel>
#include <QTableView>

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
      rows = frame_->preview.maxima.size();
      molecules_ = frame_->preview.events;
    } else if (whole_) {
      rows = whole_->overview.listed().size();
      molecules_ = whole_->overview.events();
      if (rows < whole_->maxima) {
        facts = Text::tr("There are too many to list past frame %1. Export has them all.")
                    .arg(whole_->overview.listedFrames());
      }
    }
    facts_->setText(facts);
    model_->setContents(molecules_.empty() ? maximaColumns() : moleculeColumns(), static_cast<int>(rows));
  }

  [[nodiscard]] ListedMaximum maximumIn(int row) const {
    return frame_ ? ListedMaximum{frame_->preview.frame, frame_->preview.maxima[row]} : whole_->overview.listed()[row];
  }

  [[nodiscard]] std::vector<NumberTable::Column> maximaColumns() const {
    const ResponseScale value = frame_ ? frame_->preview.value : whole_ ? whole_->overview.value() : ResponseScale();
    return {{Text::tr("frame"), [this](int row) { return maximumIn(row).frame + 1; }},
            {"x [px]", [this](int row) { return maximumIn(row).maximum.x; }},
            {"y [px]", [this](int row) { return maximumIn(row).maximum.y; }},
            {Text::tr("value"), [this, value](int row) { return value(maximumIn(row).maximum.sum); }}};
  }

  [[nodiscard]] std::vector<NumberTable::Column> moleculeColumns() const {
    const Units& units = session_.analysis.units();
    const auto column = [this](const QString& name, const QString& unit, double factor, float Event::*figure,
                               float Shift::*drift = nullptr) {
      return NumberTable::Column{
          name + " [" + unit + ']', [=, this](int row) {
            const Event& molecule = molecules_[row];
            const bool drifts = drift && whole_ && molecule.frame < std::ssize(whole_->overview.drift());
            return factor * (molecule.*figure - (drifts ? whole_->overview.drift()[molecule.frame].*drift : 0));
          }};
    };
    std::vector<NumberTable::Column> columns{
        {Text::tr("frame"), [this](int row) { return molecules_[row].frame + 1; }},
        column("x", units.lengthUnit(), units.alongX(1), &Event::x, &Shift::x),
        column("y", units.lengthUnit(), units.alongY(1), &Event::y, &Shift::y),
        column(Text::tr("brightness"), units.lightUnit(), units.light(1), &Event::intensity),
        column(Text::tr("width σ"), units.lengthUnit(), units.alongX(1), &Event::width),
        column(Text::tr("uncertainty"), units.lengthUnit(), units.alongX(1), &Event::uncertainty)};
    for (const int length : {1, 2, 4, 5}) columns[length].decimals = units.pixelSizeNm ? 1 : 3;
    return columns;
  }

  void goTo(int row) {
    const auto [frame, maximum] = maximumIn(row);
    if (!molecules_.empty()) session_.tracer.followMolecule(molecules_[row]);
    session_.analysis.goTo(frame, {maximum.x, maximum.y}, Analysis::Closeness::Surroundings);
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
