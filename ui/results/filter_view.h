#pragma once

#include <QWidget>

#include "core/model/event_columns.h"

namespace framepeak {

class PlotView;
struct Session;

/// Histograms of the events, whose ends are dragged inwards to filter them.
class FilterView final : public QWidget {
 public:
  explicit FilterView(Session& session);

  void refresh();

 private:
  struct Histogram {
    const EventColumn* column;
    QString title;
    PlotView* view;
  };

  void fill(const Histogram& histogram) const;

  Session& session_;
  std::vector<Histogram> histograms_;
};

}  // namespace framepeak
