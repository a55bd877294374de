#include "ui/session/preferences.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QSettings>

#include <algorithm>

#include "core/base/error.h"

namespace framepeak {
namespace {

constexpr int kFormatVersion = 1;
constexpr int kRecentMovies = 8;

QStringList themeNames() {
  return {"system", "light", "dark"};
}

}  // namespace

Preferences Preferences::load() {
  Preferences loaded;
  QSettings store;
  if (store.value("version").toInt() != kFormatVersion) return loaded;

  const QJsonObject analysis = QJsonDocument::fromJson(store.value("analysis").toString().toUtf8()).object();
  if (errorFrom([&] { loaded.settings = Settings::fromJson(analysis); })) loaded.settings = {};
  loaded.settings.region.reset();  // It belonged to one movie.
  loaded.deviceId = store.value("device/id").toString();
  loaded.deviceName = store.value("device/name").toString();
  for (int i = 0; i < kRecentMovies; ++i) {
    const QStringList inputs = store.value("recent/" + QString::number(i)).toStringList();
    if (!inputs.isEmpty()) loaded.recent << inputs;
  }
  loaded.openFolder = store.value("folders/open").toString();
  loaded.saveFolder = store.value("folders/save").toString();
  loaded.theme = static_cast<Theme>(std::max<qsizetype>(0, themeNames().indexOf(store.value("view/theme").toString())));
  loaded.rings = store.value("view/rings", loaded.rings).toBool();
  loaded.summed = store.value("view/summed", loaded.summed).toBool();
  if (const int rate = store.value("view/rate").toInt(); rate > 0) loaded.framesPerSecond = rate;
  loaded.geometry = store.value("layout/geometry").toByteArray();
  loaded.rows = store.value("layout/rows").toByteArray();
  loaded.settingsUnfolded = store.value("layout/settings").toString() == "unfolded";
  loaded.resultsFolded = store.value("layout/results").toString() == "folded";
  loaded.colours = static_cast<ColourScheme>(
      std::max<qsizetype>(0, colourSchemeNames().indexOf(store.value("view/colours").toString())));
  return loaded;
}

void Preferences::save() const {
  QSettings store;
  store.setValue("version", kFormatVersion);
  store.setValue("analysis", QString::fromUtf8(QJsonDocument(settings.toJson()).toJson(QJsonDocument::Compact)));
  store.setValue("device/id", deviceId);
  store.setValue("device/name", deviceName);
  store.remove("recent");
  for (int i = 0; i < recent.size(); ++i) store.setValue("recent/" + QString::number(i), recent[i]);
  store.setValue("folders/open", openFolder);
  store.setValue("folders/save", saveFolder);
  store.setValue("view/theme", themeNames().at(static_cast<int>(theme)));
  store.setValue("view/rings", rings);
  store.setValue("view/summed", summed);
  store.setValue("view/rate", framesPerSecond);
  store.setValue("layout/geometry", geometry);
  store.setValue("layout/rows", rows);
  store.setValue("layout/settings", settingsUnfolded ? "unfolded" : "folded");
  store.setValue("layout/results", resultsFolded ? "folded" : "unfolded");
  store.setValue("view/colours", colourSchemeNames().at(static_cast<int>(colours)));
}

void Preferences::addRecent(const QStringList& inputs) {
  recent.removeAll(inputs);
  recent.prepend(inputs);
  recent = recent.mid(0, kRecentMovies);
}

}  // namespace framepeak
