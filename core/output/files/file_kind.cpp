#include "core/output/files/file_kind.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

#include <array>

#include "core/base/error.h"
#include "core/input/own_exports.h"

namespace framepeak {
namespace {

struct KindSigns {
  FileKind kind;
  const char* endings;
  const char* start;  ///< A pattern for the first bytes.
};

constexpr std::array<KindSigns, 7> kSigns{{
    {FileKind::Tiff, "tif tiff", R"(II[*+]\x00|MM\x00[*+])"},
    {FileKind::Png, "png", R"(\x89PNG)"},
    {FileKind::Gif, "gif", "GIF8"},
    {FileKind::Pdf, "pdf", "%PDF"},
    {FileKind::Svg, "svg", R"((<\?xml[^>]*>\s*)?<svg)"},
    {FileKind::Json, "json", R"json(\{[\s\S]*"(check_version|rows|devices)")json"},
    {FileKind::Table, "csv", R"(("[^"\n]*"|\w+)(,("[^"\n]*"|\w+))+\r?\n)"},
}};

FileKind kindByContent(const QByteArray& start) {
  const QString text = QString::fromLatin1(start.constData(), start.size());
  for (const KindSigns& signs : kSigns) {
    if (QRegularExpression(QString("\\A(%1)").arg(signs.start)).match(text).hasMatch()) return signs.kind;
  }
  return FileKind::Other;
}

}  // namespace

FileKind kindByEnding(const QString& path) {
  const QString ending = QFileInfo(path).suffix().toLower();
  for (const KindSigns& signs : kSigns) {
    if (QString(signs.endings).split(' ').contains(ending)) return signs.kind;
  }
  return FileKind::Other;
}

bool isPngPath(const QString& path) {
  return kindByEnding(path) == FileKind::Png;
}

bool isTiffPath(const QString& path) {
  return kindByEnding(path) == FileKind::Tiff;
}

void requireTiffPath(const QString& path) {
  if (!isTiffPath(path)) throw Error(Text::tr("The name \"%1\" must end in .tif.").arg(path), Error::Kind::Usage);
}

void requireReplaceable(const QString& path, FileKind kind) {
  const auto refuse = [&](const QString& reason) {
    return Error(Text::tr("\"%1\" was not replaced, since %2.").arg(QDir::toNativeSeparators(path), reason),
                 Error::Kind::WouldReplace);
  };
  QFile file(path);
  if (file.size() == 0) return;
  if (!file.open(QIODevice::ReadOnly)) throw refuse(Text::tr("it cannot be read to see what it holds"));
  const QByteArray start = file.read(4096);
  const FileKind found = kindByContent(start);

  if (kind == FileKind::Table || kind == FileKind::Json) {
    // Text has no sure signs, so its name may vouch for it too.
    const bool isText =
        !start.contains('\0') && (found == FileKind::Other || found == FileKind::Table || found == FileKind::Json);
    if (isText && (found == kind || kindByEnding(path) == kind)) return;
  } else if (kind != FileKind::Other && found == kind) {
    if (kind == FileKind::Tiff ? originsOf({path}).front() != Origin::Foreign : start.contains("Framepeak")) return;
    throw refuse(Text::tr("it is an image that Framepeak did not write"));
  }
  if (kind == FileKind::Other) throw refuse(Text::tr("it may hold your own work"));
  throw refuse(found == FileKind::Tiff ? Text::tr("it is a TIFF image, and this output is not")
                                       : Text::tr("it is another kind of file than this output"));
}

}  // namespace framepeak
