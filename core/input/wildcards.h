#pragma once

#include <QStringList>

namespace framepeak {

/// Replaces each input that has `*` or `?` in it by the paths that match, sorted, as a Unix shell does and Windows'
/// shells do not. An input stays as it is if a file really has that name, or if nothing matches.
[[nodiscard]] QStringList expandWildcards(const QStringList& inputs);

/// A regular expression for text in which `*` and `?` are the only special characters. Each `*` is a group.
[[nodiscard]] QString wildcardExpression(const QString& text);

}  // namespace framepeak
