#include "core/model/words.h"

#include <QLocale>

#include "core/base/text.h"

namespace framepeak {

QString pluralOf(Job job) {
  return job == Job::Molecules ? Text::tr("events") : Text::tr("maxima");
}

QString counted(std::uint64_t count, Job job) {
  if (count == 1) return job == Job::Molecules ? Text::tr("1 event") : Text::tr("1 maximum");
  return QLocale().toString(static_cast<qulonglong>(count)) + ' ' + pluralOf(job);
}

}  // namespace framepeak
