#include "core/base/error.h"

#include <new>

namespace framepeak {

Error::Error(const QString& message, Kind kind) : std::runtime_error(message.toStdString()), kind_(kind) {}

void throwIfCancelled(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Error(Text::tr("Cancelled."), Error::Kind::Cancelled);
}

std::optional<Error> errorFrom(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return Error(Text::tr("The computer ran out of memory; close other programs and try again."),
                 Error::Kind::OutOfMemory);
  } catch (const std::exception& error) {
    return Error(QString::fromLocal8Bit(error.what()));
  }
}

}  // namespace framepeak
