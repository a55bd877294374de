#include "ui/session/kept_work.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRectF>
#include <QSettings>

#include <algorithm>
#include <utility>

namespace framepeak {
namespace {

constexpr int kVersion = 1;

/// A file of its own, since it grows with every movie.
QSettings openStore() {
  return {QSettings::IniFormat, QSettings::UserScope, QCoreApplication::organizationName(), "work"};
}

QJsonObject load(const QString& key) {
  const QJsonObject work = QJsonDocument::fromJson(openStore().value(key).toString().toUtf8()).object();
  return work["work_version"].toInt() == kVersion ? work : QJsonObject();
}

QString sizeOf(const Movie& movie) {
  return QString("%1x%2").arg(movie.shape().width).arg(movie.shape().height);
}

/// The same for every way of naming the same files. Empty for a movie that cannot be opened again.
QString keyOf(const std::shared_ptr<const Movie>& movie) {
  if (!movie || movie->info().inputs.isEmpty()) return {};
  const QStringList& inputs = movie->info().inputs;
  const auto placeOf = [&](const QString& input) {
    return movie->info().files.isEmpty() ? input : QFileInfo(input).canonicalFilePath();
  };
  const auto [first, last] = std::ranges::minmax(inputs);
  const QString name = QStringList{placeOf(first), placeOf(last), sizeOf(*movie)}.join('\n');
  return "movies/" + QCryptographicHash::hash(name.toUtf8(), QCryptographicHash::Md5).toHex();
}

}  // namespace

KeptWork::KeptWork(const MovieOpener& movie, Analysis& analysis, Ruler& ruler, Messages& messages)
    : movie_(movie), analysis_(analysis), ruler_(ruler), messages_(messages) {
  rest_.setSingleShot(true);
  rest_.setInterval(1000);
  connect(&rest_, &QTimer::timeout, this, &KeptWork::save);
  connect(&movie, &MovieOpener::changed, this, &KeptWork::turnToMovie);
  connect(&analysis, &Analysis::settingsChanged, this, &KeptWork::noteChange);
  connect(&analysis, &Analysis::unitsChanged, this, &KeptWork::noteChange);
  connect(&analysis, &Analysis::filterChanged, this, &KeptWork::noteChange);
  connect(&ruler, &Ruler::changed, this, &KeptWork::noteChange);
}

void KeptWork::turnToMovie() {
  const QString key = keyOf(movie_.get());
  if (key == key_) return;
  save();
  key_ = key;
  onOffer_ = {};
  wasRestored_ = false;
  if (key_.isEmpty()) return;
  size_ = sizeOf(*movie_.get());
  const QJsonObject work = load(key_);
  const std::optional<Error> error = errorFrom([&] {
    if (!work.isEmpty()) restore(work);
    wasRestored_ = !work.isEmpty();
    if (analysis_.calibration() == UserCalibration())
      onOffer_ = UserCalibration::fromJson(load("sizes/" + size_)["calibration"].toObject());
  });
  if (error) messages_.note({Text::tr("What was kept for this movie is damaged. %1").arg(error->message())});
  noteChange();  // Settings that were only taken over from the movie before gave this one's results too.
}

void KeptWork::restore(const QJsonObject& work) {
  const Settings settings = Settings::fromJson(work["settings"].toObject());
  static_cast<void>(Settings{.region = settings.region}.fittedTo(movie_.get()->shape(), kMaxFrames));
  const UserCalibration calibration = UserCalibration::fromJson(work["calibration"].toObject());
  const EventFilter filter = EventFilter::parse(work["keep"].toVariant().toStringList());
  const QJsonValue ends = work["line"];
  const QLineF line(ends[0].toDouble(), ends[1].toDouble(), ends[2].toDouble(), ends[3].toDouble());
  const QRectF picture(0, 0, movie_.get()->shape().width, movie_.get()->shape().height);

  if (settings != analysis_.settings() || calibration != analysis_.calibration() || filter != analysis_.filter()) {
    messages_.note({Text::tr("This movie's settings are back as you left them.")});
  }
  analysis_.set(settings);
  analysis_.calibrate(calibration);
  analysis_.setFilter(filter);  // Only now, since its bounds are in the calibration's units.
  if (picture.contains(line.p1()) && picture.contains(line.p2())) {
    ruler_.lay(line, static_cast<Ruler::Over>(std::clamp(work["line_pane"].toInt(), 0, 3)));
    ruler_.setThickness(std::clamp(work["line_thickness"].toInt(), 1, Ruler::kThickest));
  }
}

void KeptWork::noteChange() {
  // Turning to another movie clears the region and the rest, which is no change to this one's work.
  if (key_.isEmpty() || keyOf(movie_.get()) != key_) return;
  const QLineF& line = ruler_.line();
  unsaved_ = {{"work_version", kVersion},
              {"settings", analysis_.settings().toJson()},
              {"calibration", analysis_.calibration().toJson()},
              {"keep", QJsonArray::fromStringList(analysis_.filter().texts())},
              {"line", QJsonArray{line.x1(), line.y1(), line.x2(), line.y2()}},
              {"line_pane", static_cast<int>(ruler_.over())},
              {"line_thickness", ruler_.thickness()}};
  rest_.start();
}

void KeptWork::save() {
  const QJsonObject work = std::exchange(unsaved_, {});
  if (work.isEmpty()) return;
  QSettings store = openStore();
  const QString text = QString::fromUtf8(QJsonDocument(work).toJson(QJsonDocument::Compact));
  store.setValue(key_, text);
  if (!work["calibration"].toObject().isEmpty()) store.setValue("sizes/" + size_, text);
}

void KeptWork::forgetAll() {
  unsaved_ = {};
  onOffer_ = {};
  openStore().clear();
}

}  // namespace framepeak
