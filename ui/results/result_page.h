#pragma once

#include <QWidget>

#include "ui/results/tabs.h"
#include "ui/session/session.h"

namespace framepeak {

/// One tab under the pictures. A page that is out of sight costs nothing: it catches up when it is shown.
class ResultPage : public QWidget {
 protected:
  explicit ResultPage(Session& session) : session_(session) {}

  /// Has refresh() called after each `signal` of `sender`.
  template <class Sender, class Signal>
  void refreshOn(const Sender& sender, Signal signal) {
    connect(&sender, signal, this, [this] { refreshWhenSeen(); });
  }
  void refreshWhenSeen() {
    stale_ = !isVisible();
    if (!stale_) refresh();
  }
  virtual void refresh() = 0;

  void showEvent(QShowEvent* /*event*/) override {
    if (stale_) refreshWhenSeen();
  }

  Session& session_;

 private:
  bool stale_ = true;
};

}  // namespace framepeak
