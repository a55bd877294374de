#pragma once

#include <QJsonObject>

#include <functional>

#include "core/diagnostics/lab/kernel_trial.h"

namespace framepeak {

/// The work of the child process: builds a kernel file, checks it, and times it. KernelTrial describes the answers.
void tryKernel(const KernelTrial& trial, const std::function<void(const QJsonObject&)>& answer);

}  // namespace framepeak
