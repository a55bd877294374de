#pragma once

#include <QWidget>

#include <vector>

#include "core/model/settings.h"

class QLabel;
class QPushButton;

namespace framepeak {

struct Session;

/// Covers the maxima's pane while that is empty: says so, says how strong the strongest peak is, and offers what
/// would help. The mouse works the pane around the text as usual.
class AdviceCard final : public QWidget {
  Q_OBJECT

 public:
  explicit AdviceCard(Session& session);

  /// The sum is empty only if the whole movie is.
  void setCoversSum(bool coversSum);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  struct Offer {
    QString label;
    QString yield;
    Settings settings;
    int frame = 0;
  };

  void refresh();
  void fitIn();
  [[nodiscard]] std::vector<Offer> offers() const;

  Session& session_;
  bool coversSum_ = false;
  QWidget* card_;
  QLabel* headline_;
  QLabel* finding_;
  QList<QPushButton*> buttons_;
  std::vector<Offer> offers_;  // One for each of the first buttons.
};

}  // namespace framepeak
