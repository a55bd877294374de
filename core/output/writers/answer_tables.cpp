#include "core/output/writers/answer_tables.h"

#include "core/base/csv_text.h"
#include "core/model/event_rows.h"

namespace framepeak {
namespace {

/// Works from the events as their table has them, so that merged shards give the very same file.
class WholeTable final : public FileSink {
 public:
  using Write = std::function<QByteArray(const Experiment&)>;

  WholeTable(const SinkOrder& order, Write write)
      : file_(order.table()), units_(order.units), write_(std::move(write)) {}

  void begin(const QByteArray& /*record*/) override {}
  void take(const FrameResult& result) override {
    for (const Event& event : result.events) events_.push_back(eventOfRow(rowOf(event, units_), units_));
  }
  void finish() override { file_.write(write_(Experiment(events_))); }

 private:
  OutputFile& file_;
  Units units_;
  Write write_;
  std::vector<Event> events_;
};

}  // namespace

QByteArray answerCell(std::optional<double> number) {
  if (!number) return {};
  return *number == std::round(*number) ? QByteArray::number(*number, 'f', 0) : QByteArray::number(*number, 'G', 6);
}

std::unique_ptr<FileSink> siteTable(const SinkOrder& order) {
  return std::make_unique<WholeTable>(order, [units = order.units](const Experiment& experiment) {
    QByteArray text = QString(R"("site","x [%1]","y [%1]","events")").arg(units.lengthUnit()).toLatin1() + '\n';
    int number = 0;
    for (const EventSite& site : experiment.map.sites) {
      text += QByteArray::number(++number) + ',' + QByteArray::number(units.alongX(site.x), 'G', 8) + ',' +
              QByteArray::number(units.alongY(site.y), 'G', 8) + ',' + QByteArray::number(site.events) + '\n';
    }
    return text;
  });
}

std::unique_ptr<FileSink> answerTable(const SinkOrder& order) {
  return std::make_unique<WholeTable>(order,
                                      [units = order.units, take = order.takeAnswers](const Experiment& experiment) {
                                        const Answers answers = answersOf(experiment, units);
                                        if (take) take(answers);
                                        QByteArray text = "quantity,value,error,unit,count,note\n";
                                        for (const Answer& answer : answers) {
                                          text += QByteArrayList{nameOf(answer.quantity).toLatin1(),
                                                                 answerCell(answer.value),
                                                                 answerCell(answer.error),
                                                                 answer.unit.toLatin1(),
                                                                 QByteArray::number(qulonglong{answer.count}),
                                                                 csvCell(answer.note)}
                                                      .join(',') +
                                                  '\n';
                                        }
                                        return text;
                                      });
}

}  // namespace framepeak
