#pragma once

#include <cstddef>

/// The types and the constants that the host shares with the kernels.
namespace framepeak::lives {

#define CONSTANT inline constexpr
#include "kernels/molecules/constants.h"
#include "kernels/molecules/types.h"

}  // namespace framepeak::lives
