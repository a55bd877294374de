#include "core/diagnostics/lab/kernel_mistake.h"

#include <QJsonArray>
#include <QJsonObject>

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "core/base/text.h"

namespace framepeak {

QString KernelMistake::summary() const {
  QStringList parts{check.isEmpty() ? Text::tr("On the movie:") : Text::tr("On the check \"%1\":").arg(check)};
  if (hasWrongMark()) {
    parts << Text::tr("%1 missing, %2 extra. The first is %3 at frame %4, x %5, y %6.")
                 .arg(missing)
                 .arg(extra)
                 .arg(isMissing ? Text::tr("missing") : Text::tr("extra"))
                 .arg(frame + 1)
                 .arg(x)
                 .arg(y);
  }
  if (wroteOutside) parts << Text::tr("It writes outside marks or scratch; do surplus work-items return early?");
  return parts.join(' ');
}

QString KernelMistake::square() const {
  QString text;
  for (std::size_t i = 0; i < differences.size(); ++i) {
    const std::optional<int>& difference = differences[i];
    const QString number = difference ? QString::number(*difference) : QString("-");
    text += (i == 4 ? '[' + number + ']' : number + ' ').rightJustified(9) + (i == 2 || i == 5 ? "\n" : "");
  }
  return text;
}

QJsonObject KernelMistake::toJson() const {
  QJsonObject json{{"check", check.isEmpty() ? QJsonValue() : check},
                   {"threshold", threshold},
                   {"missing", missing},
                   {"extra", extra},
                   {"writes_outside", wroteOutside}};
  QJsonArray values;
  for (const auto& difference : differences) values << (difference ? QJsonValue(*difference) : QJsonValue());
  QJsonArray marks;
  for (const WrongMark& mark : inFrame) marks.append(QJsonArray{mark.x, mark.y, mark.isMissing});
  if (!marks.isEmpty()) json["wrong_in_frame"] = marks;
  if (hasWrongMark()) {
    json["first"] =
        QJsonObject{{"frame", frame + 1}, {"x", x}, {"y", y}, {"is_missing", isMissing}, {"differences", values}};
  }
  return json;
}

KernelMistake KernelMistake::fromJson(const QJsonObject& json) {
  const QJsonValue first = json["first"];
  KernelMistake mistake{
      json["check"].toString(),        json["threshold"].toInt(),   json["missing"].toInt(), json["extra"].toInt(),
      json["writes_outside"].toBool(), first["frame"].toInt(1) - 1, first["x"].toInt(),      first["y"].toInt(),
      first["is_missing"].toBool()};
  for (int i = 0; i < std::ssize(mistake.differences); ++i) {
    if (const QJsonValue value = first["differences"][i]; value.isDouble()) mistake.differences[i] = value.toInt();
  }
  for (const QJsonValue mark : json["wrong_in_frame"].toArray()) {
    mistake.inFrame.push_back({mark[0].toInt(), mark[1].toInt(), mark[2].toBool()});
  }
  return mistake;
}

KernelMistake compareMarks(const FrameSource& movie, const Marks& expected, std::span<const std::uint32_t> found) {
  const FrameShape shape = movie.shape();
  std::vector<bool> isAwaited(shape.pixels() * (movie.frameCount() - 1));
  for (const std::uint32_t place : expected) isAwaited[place] = true;

  KernelMistake mistake;
  std::vector<bool> isExtra(isAwaited.size());
  std::uint32_t first = std::numeric_limits<std::uint32_t>::max();
  for (const std::uint32_t place : found) {
    if (place >= isAwaited.size()) {
      mistake.wroteOutside = true;
    } else if (isAwaited[place]) {
      isAwaited[place] = false;
    } else {
      ++mistake.extra;
      isExtra[place] = true;
      first = std::min(first, place);
    }
  }
  for (const std::uint32_t place : expected) {
    if (!isAwaited[place]) continue;
    ++mistake.missing;
    first = std::min(first, place);
  }
  if (!mistake.hasWrongMark()) return mistake;

  mistake.isMissing = isAwaited[first];
  mistake.frame = static_cast<int>(first / shape.pixels());
  mistake.x = static_cast<int>(first % shape.width);
  mistake.y = static_cast<int>(first / shape.width % shape.height);
  const std::size_t frameEnd = (mistake.frame + std::size_t{1}) * shape.pixels();
  for (std::size_t place = first; place < frameEnd; ++place) {
    if (!isAwaited[place] && !isExtra[place]) continue;
    mistake.inFrame.push_back({static_cast<int>(place % shape.width),
                               static_cast<int>(place / shape.width % shape.height), isAwaited[place]});
  }
  std::ranges::stable_sort(mistake.inFrame, {}, [&](const WrongMark& mark) {
    return std::max(std::abs(mark.x - mistake.x), mark.y - mistake.y);
  });
  mistake.inFrame.resize(std::min(mistake.inFrame.size(), KernelMistake::kMostListed));
  const Frame earlier = movie.frame(mistake.frame);
  const Frame later = movie.frame(mistake.frame + 1);
  for (int i = 0; i < std::ssize(mistake.differences); ++i) {
    const int x = mistake.x + i % 3 - 1;
    const int y = mistake.y + i / 3 - 1;
    if (Region{0, 0, shape.width, shape.height}.contains(x, y)) {
      mistake.differences[i] = static_cast<int>(earlier.at(x, y) - later.at(x, y));
    }
  }
  return mistake;
}

}  // namespace framepeak
