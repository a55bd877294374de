#include <cmath>

#include "core/base/text.h"
#include "core/engine/advice.h"
#include "core/model/words.h"

namespace framepeak {

QString Remedy::label() const {
  switch (kind) {
    case Kind::OtherFrame:
      return Text::tr("Go to frame %1").arg(frame + 1);
    case Kind::OtherDirection:
      return settings.direction == Direction::Rising ? Text::tr("Look for spots that light up")
                                                     : Text::tr("Look for spots that go dark");
    case Kind::LongerLag:
      return Text::tr("Compare frames %1 apart").arg(settings.maxima.lag);
    case Kind::NoLag:
      return Text::tr("Look for spots that stay lit");
    case Kind::WholePicture:
      return Text::tr("Look at the whole picture");
    case Kind::MaximaInstead:
      return Text::tr("Show maxima instead");
    case Kind::AutomaticThreshold:
      return Text::tr("Use the automatic threshold");
    case Kind::LowerThreshold:
      break;
  }
  return settings.maxima.threshold ? Text::tr("Lower the threshold to %1").arg(*settings.maxima.threshold)
                                   : Text::tr("Lower the threshold to %1 σ").arg(settings.sigma);
}

QString Remedy::yield() const {
  const QString found = counted(count, settings.job);
  return mayBeNoise ? Text::tr("%1, which may be noise").arg(found) : found;
}

QString Remedy::flags() const {
  switch (kind) {
    case Kind::OtherFrame:
      return QString("--frames %1:%1").arg(frame + 1);
    case Kind::OtherDirection:
      return "--direction " + directionNames().at(static_cast<int>(settings.direction));
    case Kind::NoLag:
    case Kind::LongerLag:
      return QString("--lag %1").arg(settings.maxima.lag);
    case Kind::WholePicture:
      return Text::tr("no --region");
    case Kind::MaximaInstead:
      return Text::tr("no --molecules");
    case Kind::AutomaticThreshold:
      return Text::tr("--sigma %1 in place of --threshold").arg(settings.sigma);
    case Kind::LowerThreshold:
      break;
  }
  return settings.maxima.threshold ? "--threshold " + exactText(*settings.maxima.threshold)
                                   : "--sigma " + exactText(settings.sigma);
}

QString Advice::headline() const {
  return frames.count == 1 ? Text::tr("No %1 in frame %2.").arg(pluralOf(settings.job)).arg(frames.end())
                           : Text::tr("No %1 in frames %2 to %3.")
                                 .arg(pluralOf(settings.job))
                                 .arg(frames.first + 1)
                                 .arg(frames.end());
}

QString Advice::finding() const {
  if (settings.findsMolecules()) return Text::tr("No spot's light steps by %1 times its noise.").arg(settings.sigma);
  const QString where = framesTried < frames.count ? Text::tr(" in a sample of %1 frames").arg(framesTried) : QString();
  if (!peak) {
    const QString none = settings.maxima.lag == 0 || settings.direction == Direction::Both
                             ? Text::tr("There is no peak at all%1.")
                         : settings.direction == Direction::Falling ? Text::tr("No spot gets darker%1.")
                                                                    : Text::tr("No spot gets brighter%1.");
    return none.arg(where);
  }
  // Rounded down, so that a peak never seems to reach the threshold that it missed.
  const QString strength =
      peak->sigmas ? Text::tr("%1 sigma").arg(std::floor(*peak->sigmas * 10) / 10) : QString::number(peak->score);
  const QString finding =
      Text::tr("The strongest peak%1 is %2, and the threshold is %3.")
          .arg(where, strength, QString::number(settings.maxima.threshold.value_or(settings.sigma)));
  return peak->mayBeNoise ? finding + Text::tr(" Noise alone can reach that.") : finding;
}

QString Advice::note() const {
  QStringList offers;
  for (const Remedy& remedy : remedies) {
    const QString purpose = remedy.kind == Remedy::Kind::NoLag ? Text::tr(" for spots that stay lit") : QString();
    offers << QString("%1%2 (%3)").arg(remedy.flags(), purpose, remedy.yield());
  }
  const QString next =
      offers.isEmpty()
          ? Text::tr("No other setting that was tried finds any; check that this is the right movie and channel.")
          : Text::tr("Try %1.").arg(offers.join(Text::tr(" or ")));
  if (settings.findsMolecules()) return headline() + ' ' + next;  // The run's own notes give the reason.
  return QStringList{headline(), finding(), next}.join(' ');
}

}  // namespace framepeak
