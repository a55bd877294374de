#pragma once

#include <QWidget>

namespace framepeak {

/// What an empty window shows: an invitation to drop a movie, and the samples.
class Welcome final : public QWidget {
  Q_OBJECT

 public:
  Welcome();

 signals:
  void filesWanted();
  void folderWanted();
  void sampleWanted(const QString& input);

 protected:
  void paintEvent(QPaintEvent* event) override;
};

}  // namespace framepeak
