#pragma once

#include <QWidget>

#include <optional>

class QLabel;
class QPushButton;
class QStackedWidget;
class QTabBar;
class QToolButton;

namespace framepeak {

struct Session;

/// The count of the whole movie under the pictures, and tabs that unfold one kind of result at a time.
class ResultsPanel final : public QWidget {
  Q_OBJECT

 public:
  /// The last two are on offer only with molecules, and with the drift taken out.
  enum class Page { Timing, Timeline, Table, Trace, Profile, Histograms, Drift };

  explicit ResultsPanel(Session& session);

  /// With an ampersand before the letter that picks it in a menu, in the order of Page.
  [[nodiscard]] static QStringList titles();
  [[nodiscard]] bool offers(Page page) const;
  /// Unfolds the panel too.
  void showPage(Page page);
  /// None while the panel is folded.
  [[nodiscard]] std::optional<Page> page() const;
  void setFolded(bool folded);

 signals:
  void pageChanged();

 private:
  void offerPages();
  void showSummary();

  Session& session_;
  QTabBar* tabs_;
  QLabel* summary_;
  QPushButton* rerun_;
  QToolButton* fold_;
  QStackedWidget* pages_;
};

}  // namespace framepeak
