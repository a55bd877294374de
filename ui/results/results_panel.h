#pragma once

#include <QWidget>

#include "ui/results/tabs.h"

class QLabel;
class QPushButton;
class QStackedWidget;
class QTabBar;
class QToolButton;

namespace framepeak {

/// The count of the whole movie under the pictures, and tabs that unfold one kind of result at a time.
class ResultsPanel final : public QWidget {
  Q_OBJECT

 public:
  explicit ResultsPanel(Session& session);

  /// Unfolds the panel too. A page that is not on offer says how to get it.
  void showPage(PageMaker maker);
  /// Null while the panel is folded.
  [[nodiscard]] PageMaker page() const;
  void setFolded(bool folded);

 signals:
  void pageChanged();

 private:
  [[nodiscard]] int indexOf(PageMaker maker) const;
  void offerPages();
  void showSummary();

  Session& session_;
  const std::vector<ResultTab> rows_ = resultTabs();
  QTabBar* tabs_;
  QLabel* summary_;
  QPushButton* rerun_;
  QPushButton* keepAll_;
  QToolButton* fold_;
  QStackedWidget* pages_;
};

}  // namespace framepeak
