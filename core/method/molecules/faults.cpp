#include "core/method/molecules/faults.h"

#include "core/base/text.h"

namespace framepeak {

void Faults::add(const Faults& other, FrameRange frames) {
  for (const auto kind : {&Faults::blank, &Faults::repeated, &Faults::filled, &Faults::jumps}) {
    (this->*kind).insert((other.*kind).lower_bound(frames.first), (other.*kind).lower_bound(frames.end()));
  }
  flickers = flickers || other.flickers;
  shakes = shakes || other.shakes;
}

QStringList Faults::notes() const {
  QStringList notes;
  const auto say = [&](const std::set<int>& frames, const QString& sentence) {
    if (!frames.empty()) notes << sentence.arg(frames.size()).arg(*frames.begin() + 1);
  };
  say(blank, Text::tr("The movie has blank frames (%1, from frame %2). The fits leave them out."));
  say(filled, Text::tr("Frames have a border filled with one value (%1, from frame %2). The fits leave it out."));
  say(repeated, Text::tr("Frames repeat the one before (%1, from frame %2). The fits use each picture once."));
  say(jumps,
      Text::tr("The whole picture jumps, in light or in place (%1 times, from frame %2). No step there is counted."));
  if (flickers) notes << Text::tr("The light flickers. That was taken out before the search.");
  if (shakes) notes << Text::tr("The picture shakes or slides. That was taken out before the search.");
  return notes;
}

}  // namespace framepeak
