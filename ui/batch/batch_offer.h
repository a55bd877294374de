#pragma once

#include <QStringList>

#include <functional>

class QWidget;

namespace framepeak {

class MovieOpener;

/// Asks what to do with a `folder` that holds the movies `names`, of which the first is open. It does not block.
void offerBatch(QWidget* window, MovieOpener& opener, const QString& folder, const QStringList& names,
                const std::function<void()>& showBatch);

}  // namespace framepeak
