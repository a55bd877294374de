#pragma once

#include <QSyntaxHighlighter>

class QPlainTextEdit;

namespace framepeak {

/// Syntax colours for OpenCL C, which suit the editor's light or dark ground.
class KernelColours final : public QSyntaxHighlighter {
 public:
  explicit KernelColours(QPlainTextEdit* editor);

 protected:
  void highlightBlock(const QString& text) override;

 private:
  const QPlainTextEdit* editor_;
};

}  // namespace framepeak
