#pragma once

#include <variant>

#include "core/diagnostics/race_row.h"

namespace framepeak {

/// The version of the result files. Those of release 1.0.0 state none, and count as 1.
inline constexpr int kRaceFormat = 2;

/// One value of a row, with its names in the two kinds of result file.
struct RaceField {
  const char* column;  ///< In CSV. Null if only JSON has it.
  const char* key;     ///< In JSON, with a dot for each step into an object.
  std::variant<QString*, int*, double*, bool*> value;
  int since = 1;  ///< The first format that has it.
};

/// The one list from which CSV and JSON are both written and read. It points into `row`.
[[nodiscard]] inline std::vector<RaceField> fieldsOf(RaceRow& row) {
  Contestant& who = row.contestant;
  Timing& whole = row.withTransfer.median;
  return {{"device", "device", &who.device.id},
          {"name", "device_name", &who.device.name},
          {"driver", "driver", &who.device.driver},
          {"variant", "variant", &who.options.variant},
          {"verdict", "verdict", &row.verdict},
          {"work_group", "work_group", &who.options.workGroupSize},
          {"matches", "matches", &row.matches},
          {"frames", "frames", &row.work.frames},
          {"width", "width", &row.work.width},
          {"height", "height", &row.work.height},
          {"plain_loop_ms", "plain_loop_ms", &row.plainLoop.median.total},
          {"compile_ms", "compile_ms", &row.compileMs},
          {"upload_ms", "timing_ms.upload", &whole.upload},
          {"kernel_ms", "timing_ms.kernel", &whole.kernel},
          {"download_ms", "timing_ms.download", &whole.download},
          {"wall_ms", "timing_ms.total", &whole.total},
          {"fastest_ms", "fastest_ms", &row.withTransfer.fastest},
          {"slowest_ms", "slowest_ms", &row.withTransfer.slowest},
          {"speed_up", "speed_up", &row.withTransfer.speedUp},
          {"resident_kernel_ms", "resident.timing_ms.kernel", &row.resident.median.kernel},
          {"resident_wall_ms", "resident.timing_ms.total", &row.resident.median.total},
          {"resident_speed_up", "resident.speed_up", &row.resident.speedUp},
          {"bandwidth_gb_s", "bandwidth_gb_s", &row.copyRate},
          {"bandwidth_share", "bandwidth_share", &row.copyShare},
          {nullptr, "timing_ms.read", &whole.read},
          {nullptr, "resident.timing_ms.download", &row.resident.median.download},
          {"resident_fastest_ms", "resident.fastest_ms", &row.resident.fastest, 2},
          {"resident_slowest_ms", "resident.slowest_ms", &row.resident.slowest, 2},
          {"kernels_alone_ms", "kernels_alone.median_ms", &row.kernels.median.total, 2},
          {"kernels_alone_fastest_ms", "kernels_alone.fastest_ms", &row.kernels.fastest, 2},
          {"kernels_alone_slowest_ms", "kernels_alone.slowest_ms", &row.kernels.slowest, 2},
          {"kernels_alone_speed_up", "kernels_alone.speed_up", &row.kernels.speedUp, 2},
          {"plain_loop_fastest_ms", "plain_loop_fastest_ms", &row.plainLoop.fastest, 2},
          {"plain_loop_slowest_ms", "plain_loop_slowest_ms", &row.plainLoop.slowest, 2},
          {"laps", "laps", &row.withTransfer.count, 2},
          {"resident_laps", "resident.laps", &row.resident.count, 2},
          {"movie", "movie", &row.work.movie, 2},
          {"settings", "settings_in_words", &row.work.settings, 2},
          {"fingerprint", "fingerprint", &row.work.fingerprint, 2},
          {"source", "source", &row.source, 2}};
}

}  // namespace framepeak
