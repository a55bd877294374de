#pragma once

#include <QObject>
#include <QStringList>

#include <functional>

#include "core/base/error.h"

namespace framepeak {

/// Where any part of the window says something to the user, without knowing how it is shown.
class Messages final : public QObject {
  Q_OBJECT

 public:
  void fail(const Error& error) { emit failed(error); }
  /// An error that one click on `offer` gets past.
  void failWithOffer(const QString& message, const QString& offer, const std::function<void()>& accept) {
    emit offered(message, offer, accept);
  }
  void note(const QStringList& notes) {
    if (!notes.isEmpty()) emit noted(notes);
  }
  /// A line that goes away by itself.
  void status(const QString& text) { emit told(text); }

 signals:
  void failed(const framepeak::Error& error);
  void offered(const QString& message, const QString& offer, const std::function<void()>& accept);
  void noted(const QStringList& notes);
  void told(const QString& text);
};

}  // namespace framepeak
