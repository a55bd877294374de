#include "core/method/molecules/host_explainer.h"

#include "core/base/error.h"
#include "core/method/molecules/huge_pages.h"

namespace framepeak {

using namespace lives;

namespace {

class OneBox final : public BoxBatch {
 public:
  OneBox(HostExplainer& explainer, const Method& method) : explainer_(explainer), method_(method) {}

  void add(const MovieBox& box, Timing& /*timing*/) override { box_.emplace(box); }

  [[nodiscard]] std::vector<FinishedLife> explain(const std::stop_token& stop, Timing& timing) override {
    const StageTimer computing(timing.kernel);
    return explainer_.explain(*box_, method_, kRounds, stop);
  }

 private:
  HostExplainer& explainer_;
  Method method_;
  std::optional<MovieBox> box_;
};

}  // namespace

std::unique_ptr<BoxBatch> HostExplainer::newBatch(const Method& method, int /*boxes*/) {
  return std::make_unique<OneBox>(*this, method);
}

std::vector<FinishedLife> HostExplainer::explain(const MovieBox& box, const Method& method, int rounds,
                                                 const std::stop_token& stop) {
  const BoxBytes sizes(method);
  const std::size_t volume = sizes.volume / sizeof(float);
  // Most slots are never touched, so they take addresses but no memory.
  const std::size_t bytes = sizes.inAll() - sizes.frames;
  if (bytes > bytes_) {
    memory_.reset();
    bytes_ = 0;
    memory_ = allocatePages(bytes);
    if (!memory_) throw std::bad_alloc();
    bytes_ = bytes;
    expectScatteredReads({memory_.get(), 2 * sizes.volume + sizeof(int) * method.livesAt});
  }
  auto* const light = reinterpret_cast<float*>(memory_.get());
  auto* const books = reinterpret_cast<int*>(light + 2 * volume);

  const std::vector<Launch> schedule = scheduleOf(rounds);
  std::vector<int> queued(schedule.back().turn + 1);
  std::vector<FinishedLife> results;
  for (const Launch& launch : schedule) {
    throwIfCancelled(stop);
    const int fixed = tasksOf(launch.stage, method);
    const int tasks = fixed > 0 ? fixed : queued[launch.turn];
    if (launch.stage == Stage::Finish) results.resize(tasks);
    const HostBatch batch{&method,        &box,  box.planes.data(),        light,
                          light + volume, books, books + method.booksSize, queued.data(),
                          results.data()};
    // Enough parts to keep every core busy to the end, each long enough to be worth waking one.
    const int parts = std::min((tasks + 15) / 16, 16 * threads_);
    parallelFor(
        parts,
        [&](int part) {
          const FrameRange share = FrameRange{0, tasks}.share(part, parts);
          runner_(batch, launch, share.first, share.end());
        },
        threads_);
  }
  std::erase_if(results, [](const FinishedLife& result) { return result.life.light == 0; });
  return results;
}

}  // namespace framepeak
