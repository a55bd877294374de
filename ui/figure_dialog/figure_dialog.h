#pragma once

#include <QDialog>

#include "core/output/figures/figure_export.h"
#include "ui/session/worker.h"

class QLabel;

namespace framepeak {

class FigureForm;
class FigurePreview;
struct Session;

/// What the panes show, beyond the session's movie, settings and frame.
struct ShownPanes {
  FigureOptions options;
  std::shared_ptr<const Overview> sum;  ///< Of the whole movie, if that is done; otherwise it is summed on demand.
};

/// Puts the figure on the clipboard, once it is painted. The session must have a movie.
void copyFigure(Session& session, const ShownPanes& shown);

/// Previews a figure of the session's movie, and saves or copies it. Saving goes on after the dialog has closed.
class FigureDialog final : public QDialog {
  Q_OBJECT

 public:
  FigureDialog(Session& session, const ShownPanes& shown, QWidget* parent);

  void choose(FigureFormat format, bool allFrames);
  /// What Save does once it has a name.
  void saveTo(const QString& path, bool makesFolder = false);

 signals:
  void previewed(const QImage& picture);

 private:
  [[nodiscard]] FigureRequest request() const;
  void refresh();
  void save();

  Session& session_;
  Setup setup_;
  FigureForm* form_;
  FigurePreview* preview_;
  QLabel* outcome_;
  /// The last sum, kept so that a switch does not run the movie again.
  std::shared_ptr<const Overview> sum_;
  FrameRange summedFrames_;
  Worker worker_{Worker::Order::NewestWins};
};

}  // namespace framepeak
