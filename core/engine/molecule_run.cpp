#include "core/engine/molecule_run.h"

#include <numeric>

#include "core/base/text.h"
#include "core/method/molecules/calibrate.h"
#include "core/method/molecules/rows.h"

namespace framepeak {

MoleculeRun::Blocks::Blocks(MoleculeRun& run, const std::vector<int>& numbers, Region region) : run_(run) {
  BlockStream::Plan plan{{}, tilesOf(run.movie_.shape(), region), run.memoryBudget_, run.stop_};
  for (const int number : numbers) {
    const BlockMemory::Key key{run.backend_.device().id, united(plan.tiles.front().own, plan.tiles.back().own), number};
    if (!waiting_.emplace_back(key, run.memory_ ? run.memory_->find(key) : nullptr).second) {
      plan.blocks.push_back(number);
    }
  }
  run.report_.wasRemembered = plan.blocks.size() < numbers.size();
  if (!plan.blocks.empty()) stream_.emplace(run.movie_, *run.calibration_, run.backend_.explainer(), std::move(plan));
}

std::shared_ptr<const Block> MoleculeRun::Blocks::next() {
  auto [key, block] = std::move(waiting_.front());
  waiting_.pop_front();
  if (block) return block;
  block = std::make_shared<const Block>(stream_->next(run_.report_.timing));
  if (run_.memory_) run_.memory_->keep(key, block, run_.memoryBudget_ / 4);
  return block;
}

MoleculeRun::MoleculeRun(Backend& backend, MovieCache& movie, std::uint64_t memoryBudget, bool withDrift,
                         const std::stop_token& stop, RunReport& report)
    : backend_(backend), movie_(movie), memoryBudget_(memoryBudget), stop_(stop), report_(report) {
  const Settings& settings = report.settings;
  // A GPU takes as long to start as the host takes to calibrate.
  std::future<Timing> started = std::async(std::launch::async, [&] {
    Timing timing;
    backend.explainer().prepare(stop, timing);
    return timing;
  });
  {
    // The calibration and the drift are of the whole movie, so that a range only leaves rows out.
    const StageTimer measuring(report.timing.noise);
    calibration_ = movie.remember<Calibration>(settings, MethodStep::Calibration, [&](const Settings& key) {
      return calibrate(movie, key.molecules.spotWidth, stop);
    });
  }
  report.timing += started.get();
  if (!calibration_->refusal.isEmpty()) return;

  withDrift = withDrift || settings.molecules.drift;
  if (movie.keepsFrames()) {
    memory_ = *movie.remember<std::shared_ptr<BlockMemory>>(
        settings, MethodStep::Calibration, [](const Settings&) { return std::make_shared<BlockMemory>(); });
  } else if (withDrift) {
    memory_ = std::make_shared<BlockMemory>();
  }
  if (withDrift) {
    drift_ = movie.remember<Drift>(settings, MethodStep::Drift, [&](const Settings& key) { return driftOfMovie(key); });
  }
  std::vector<int> numbers((report.frames.end() - 1) / kBlockFrames + 1 - report.frames.first / kBlockFrames);
  std::iota(numbers.begin(), numbers.end(), report.frames.first / kBlockFrames);
  blocks_.emplace(*this, numbers, settings.regionOf(movie.shape()));
}

bool MoleculeRun::isWanted(const Event& event, const Settings& settings) const {
  return settings.direction != (event.rises ? Direction::Falling : Direction::Rising) &&
         double{event.significance} * event.significance > settings.sigma * settings.sigma + calibration_->rarity &&
         (!settings.region || settings.region->contains(static_cast<int>(event.x), static_cast<int>(event.y)));
}

Drift MoleculeRun::driftOfMovie(const Settings& settings) {
  const auto survey = [&](const std::vector<int>& numbers, std::size_t mostEach) {
    DriftClues clues;
    Blocks blocks(*this, numbers, settings.regionOf(movie_.shape()));
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const std::shared_ptr<const Block> block = blocks.next();
      std::vector<Event> events;
      std::ranges::copy_if(block->events, std::back_inserter(events),
                           [&](const Event& e) { return isWanted(e, settings); });
      for (std::size_t k = 0; k < events.size(); k += events.size() / mostEach + 1) clues.events.push_back(events[k]);
      clues.jumps.insert(block->faults.jumps.begin(), block->faults.jumps.end());
    }
    return clues;
  };
  return measureDrift(movie_, survey, stop_);
}

void MoleculeRun::addTo(FrameResult& result) {
  if (!blocks_) return;
  if (!block_ || result.frame % kBlockFrames == 0) {
    block_ = blocks_->next();
    const bool isToTheEnd = report_.frames.end() == movie_.frameCount() - 1;
    faults_.add(block_->faults, {report_.frames.first, report_.frames.count + (isToTheEnd ? 1 : 0)});
  }
  result.drift = drift_->path.at(result.frame);
  events_.clear();
  for (const Event& found : eventsIn(block_->events, {result.frame, 1})) {
    if (!isWanted(found, report_.settings)) continue;
    Event& event = events_.emplace_back(found);
    if (report_.settings.molecules.drift) event.correction = result.drift;
    event.darkLevel = calibration_->camera.darkLevel();
  }
  result.events = events_;
  count_ += events_.size();
}

void MoleculeRun::finish() {
  const Settings& settings = report_.settings;
  const Camera& camera = calibration_->camera;
  const double width = calibration_->sawSpots && blocks_ ? ownWidth(calibration_->spots.width) : 0;
  report_.events = {count_, settings.molecules.spotWidth.value_or(width), camera.countsPerPhoton(), camera.darkLevel()};
  if (!blocks_) {
    report_.notes << Text::tr("No molecules were counted. %1").arg(calibration_->refusal);
    return;
  }
  report_.notes << calibration_->notes << faults_.notes() << drift_->notes;
  if (const double least = std::sqrt(std::max(lives::kPrice - calibration_->rarity, 0.0F));
      settings.sigma < least - 0.1) {
    report_.notes << Text::tr("A threshold below %1 adds no events, since fainter ones cannot be told from noise.")
                         .arg(least, 0, 'f', 1);
  }
  if (count_ == 0 && report_.frames == settings.resultFrames(movie_.frameCount())) {
    report_.notes << Text::tr("No molecules were found: no spot steps in this direction by %1 times its noise.")
                         .arg(settings.sigma);
  }
}

}  // namespace framepeak
