#include "ui/lab/kernel_colours.h"

#include <QPlainTextEdit>
#include <QRegularExpression>

#include <array>

#include "ui/look.h"

namespace framepeak {
namespace {

constexpr int kInComment = 1;

/// One group for each of the colours in highlightBlock(). A comment may go on past the end of its line.
const QRegularExpression& tokens() {
  static const QRegularExpression expression(
      R"((//.*|/\*.*?(?:\*/|$)))"
      R"(|("(?:\\.|[^"])*"|\b\d[\w.]*))"
      R"(|(^\s*#\s*\w+|\b(?:get_(?:global|local|group|num)_\w+|barrier|v(?:load|store)\d+|convert_\w+|atomic_\w+|any|all|min|max|printf)\b))"
      R"(|\b((?:__)?(?:kernel|global|local|constant|private)|const|restrict|volatile|static|inline|struct|typedef|return)"
      R"(|if|else|for|while|do|switch|case|default|break|continue|true|false|void|bool|size_t|unsigned)"
      R"(|(?:u?(?:char|short|int|long)|half|float|double)(?:2|3|4|8|16)?)\b)");
  return expression;
}

}  // namespace

KernelColours::KernelColours(QPlainTextEdit* editor) : QSyntaxHighlighter(editor->document()), editor_(editor) {}

void KernelColours::highlightBlock(const QString& text) {
  constexpr std::array kColours{look::kGreen, look::kRed, look::kPink, look::kBlue};
  const auto paint = [&](qsizetype from, qsizetype length, int kind) {
    setFormat(static_cast<int>(from), static_cast<int>(length),
              look::blend(kColours[kind], editor_->palette().text().color(), 0.3));
  };
  qsizetype start = 0;
  setCurrentBlockState(0);
  if (previousBlockState() == kInComment) {
    const qsizetype end = text.indexOf("*/");
    start = end < 0 ? text.size() : end + 2;
    paint(0, start, 0);
    if (end < 0) setCurrentBlockState(kInComment);
  }
  for (const QRegularExpressionMatch& match : tokens().globalMatch(text, start)) {
    paint(match.capturedStart(), match.capturedLength(), match.lastCapturedIndex() - 1);
    if (match.captured().startsWith("/*") && !match.captured().mid(2).endsWith("*/")) setCurrentBlockState(kInComment);
  }
}

}  // namespace framepeak
