#include <QDir>
#include <QJsonArray>
#include <QJsonObject>

#include "app/cli/console.h"
#include "app/cli/options.h"
#include "core/diagnostics/lab/kernel_file.h"
#include "core/output/files/output_set.h"

namespace framepeak::cli {
namespace {

class Lessons final : public Command {
 public:
  explicit Lessons(Flags& flags) {
    flags.text({"-o,--output", "FOLDER", "Where to put them; it is made if need be", true}, folder_);
    flags.toggle("--replace", "Also replace lessons that have been edited", replaces_);
    summary_.declare(flags);
  }

  void execute(const Invocation& /*invocation*/) override {
    const QDir folder(folder_);
    if (!folder.mkpath(".")) throw writeError(folder_, Text::tr("the folder cannot be made"));
    OutputSet files({}, replaces_ ? Replace::Anything : Replace::OwnOnly);
    QStringList paths;
    QStringList kept;
    for (const KernelFile& lesson : lessons()) {
      const QString path = folder.filePath(lesson.name);
      if (!replaces_ && QFile::exists(path)) {
        (KernelFile::read(path) == lesson ? paths : kept) << QDir::toNativeSeparators(path);
        continue;
      }
      files.add(path).write(lesson.text.toUtf8());
      paths << QDir::toNativeSeparators(path);
    }
    files.commit();
    for (const QString& path : std::as_const(kept)) {
      tellNotes({Text::tr("%1 differs from the lesson, so it is kept; --replace restores it.").arg(path)});
    }
    summary_.give({{"files", QJsonArray::fromStringList(paths)}, {"kept", QJsonArray::fromStringList(kept)}}, paths);
  }

 private:
  Summary summary_;
  QString folder_;
  bool replaces_ = false;
};

const Registration<Lessons> kLessons({
    .name = "lessons",
    .place = 41,
    .summary = "Write the lessons: short OpenCL kernels to read, change and race with compare --kernel",
    .examples = {"-o lab"},
});

}  // namespace
}  // namespace framepeak::cli
