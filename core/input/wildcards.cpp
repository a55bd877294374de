#include "core/input/wildcards.h"

#include <QDir>
#include <QRegularExpression>

#include "core/input/folders.h"

namespace framepeak {
namespace {

#ifdef _WIN32
constexpr auto kCase = QRegularExpression::CaseInsensitiveOption;
#else
constexpr auto kCase = QRegularExpression::NoPatternOption;
#endif

bool isLiteral(const QString& path) {
  return (!path.contains('*') && !path.contains('?')) || QFileInfo::exists(asLocalPath(path));
}

QStringList matchesOf(const QString& path) {
  if (isLiteral(path)) return QFileInfo::exists(asLocalPath(path)) ? QStringList{path} : QStringList();
  const QString folder = folderOf(path);
  const QString wanted = nameOf(path);
  const QRegularExpression expression(QRegularExpression::anchoredPattern(wildcardExpression(wanted)), kCase);
  QStringList matches;
  for (const QString& parent : isLiteral(folder) ? QStringList{folder} : matchesOf(folder.chopped(1))) {
    const QString prefix = parent.isEmpty() || parent.endsWith('/') ? parent : parent + '/';
    if (isLiteral(prefix + wanted)) {
      matches << matchesOf(prefix + wanted);
      continue;
    }
    const FolderContents contents = contentsOf(absolutePathOf(prefix + '.'));
    for (const QString& entry : contents.files + contents.folders) {
      const QString name = nameOf(entry);
      const bool isHidden = name.startsWith('.') && !wanted.startsWith('.');
      if (!isHidden && expression.match(name).hasMatch()) matches << prefix + name;
    }
  }
  matches.sort();
  return matches;
}

}  // namespace

QStringList expandWildcards(const QStringList& inputs) {
  QStringList expanded;
  for (const QString& input : inputs) {
    const QStringList matches = isLiteral(input) ? QStringList() : matchesOf(QDir::fromNativeSeparators(input));
    expanded << (matches.isEmpty() ? QStringList{input} : matches);
  }
  return expanded;
}

QString wildcardExpression(const QString& text) {
  // Qt's own conversion makes brackets special, which are ordinary in the names of movies.
  QString expression;
  for (const char32_t character : text.toUcs4()) {
    expression += character == '*'   ? QString("([^/]*?)")
                  : character == '?' ? QString("[^/]")
                                     : QRegularExpression::escape(QString::fromUcs4(&character, 1));
  }
  return expression;
}

}  // namespace framepeak
