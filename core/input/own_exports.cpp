#include "core/input/own_exports.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <tuple>

#include "core/input/reader.h"

namespace framepeak {
namespace {

constexpr std::size_t kOpenedAtEachEnd = 32;

Origin originOf(const QString& path) {
  const QByteArray record = readerFor(path).ownRecordOf(path);
  if (record.isEmpty()) return Origin::Foreign;
  const QJsonObject keys = QJsonDocument::fromJson(record).object();
  return keys.contains("filter") ? Origin::Filtered : keys.contains("settings") ? Origin::Result : Origin::Sample;
}

}  // namespace

std::vector<Origin> originsOf(const QStringList& paths) {
  struct Place {
    QString letters;
    qsizetype length;
    QString path;
    qsizetype number;
  };
  std::vector<Place> order;
  order.reserve(paths.size());
  for (const QString& path : paths) {
    QString letters = path;
    letters.removeIf([](QChar character) { return character.isDigit(); });
    order.push_back({letters, path.size(), path, std::ssize(order)});
  }
  std::ranges::sort(order, {}, [](const Place& place) { return std::tie(place.letters, place.length, place.path); });

  std::vector<Origin> origins(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    const bool isInside = i >= kOpenedAtEachEnd && i + kOpenedAtEachEnd < order.size() &&
                          order[i - kOpenedAtEachEnd].letters == order[i + kOpenedAtEachEnd].letters;
    // After an export, a movie must not be passed over unseen.
    const bool followsMovie = isInside && origins[order[i - 1].number] == Origin::Foreign;
    origins[order[i].number] = followsMovie ? Origin::Foreign : originOf(order[i].path);
  }
  return origins;
}

QStringList takeOwnExports(QStringList& paths, Origin alwaysKept) {
  if (paths.size() < 2) return {};
  const std::vector<Origin> origins = originsOf(paths);
  const Origin kept = std::max(alwaysKept, std::ranges::min(origins));
  QStringList movies;
  QStringList exports;
  for (qsizetype i = 0; i < paths.size(); ++i) (origins[i] <= kept ? movies : exports) << paths[i];
  paths = movies;
  return exports;
}

}  // namespace framepeak
